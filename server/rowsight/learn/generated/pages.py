"""Puts a page together and writes it with its gold file."""

import json
from pathlib import Path
from random import Random
from typing import Any

from rowsight.learn.generated import chrome, prose, reading, shop
from rowsight.learn.generated.elements import Element
from rowsight.learn.generated.intertwined import intertwined
from rowsight.learn.generated.order_table import order_table
from rowsight.learn.generated.site import Site

_TITLES = ("{0} | {1}", "{0} | {1}", "{0} - {1}", "{0} – {1}", "{1}: {0}", "{0}", "{0} · {1}")
_MIX = {
    shop.product_list: 32,
    shop.front_page: 7,
    shop.product_detail: 25,
    intertwined: 16,
    reading.other_list: 13,
    prose.no_records: 19,
    order_table: 9,
}


def _style_sheet(site: Site) -> Element:
    colour, line = site.pick("links", "inherit", "inherit", site.accent), site.pick("line", *["none"] * 4, "underline")
    base = (
        f"*{{box-sizing:border-box}}body{{margin:0;color:#222;font:{site.font_size}px/1.4 {site.any('font')}}}"
        f"a{{color:{colour};text-decoration:{line}}}ul,ol{{list-style:none;padding:0;margin:0}}"
    )
    return Element("style", base, (f"[{selector}]{{{css}}}" for css, selector in site.rules.items()))


def generate_page(seed: int, number: int) -> tuple[str, dict[str, Any]]:
    """The page's HTML and its gold."""
    site = Site(Random(f"{seed}/{number}"))
    page = site.rng.choices(list(_MIX), list(_MIX.values()))[0](site)
    sells = page.object == "product" or (page.kind == "none" and site.chance(0.6))
    teasers = reading.teasers(site) if page.object == "product" and site.chance(0.15) else None
    promises = chrome.promises(site) if sells and site.chance(0.2) else None
    frame = f"max-width:{site.rng.choice([1040, 1140, 1240, 1400])}px;margin:0 auto;padding:0 16px"
    parts = [
        chrome.header(site, sells),
        site.el("main|div", "main", page.body, teasers, promises, css=frame),
        chrome.footer(site),
    ]
    body = Element("body", site.wrap("page", parts) if site.chance(0.5) else parts)
    head = Element(
        "head",
        Element("meta", charset="utf-8"),
        # The addresses are made up, so a browser must not ask for any of them.
        Element("meta", http_equiv="Content-Security-Policy", content="default-src 'none'; style-src 'unsafe-inline'"),
        Element("base", href=page.url or f"{site.address}/{site.any('path')}/{site.coined().lower()}"),
        Element("title", site.rng.choice(_TITLES).format(page.title, site.name)),
        page.head,
        _style_sheet(site) if site.styled else None,
    )
    root = Element("html", head, body, lang=site.language, dir="rtl" if site.language == "ar" else None)
    paths = dict(root.paths())
    gold = {
        "kind": page.kind,
        "group": f"generated-{number}",
        "object": page.object,
        "styled": site.styled,
        "lang": site.language,
        "tags": ["generated"],
        "records": [record.gold(paths) for record in site.records],
        "ignore": [paths[element] for element in site.ignored],
    }
    return f"<!doctype html>{root.html()}", gold


def write_pages(folder: Path, count: int, seed: int) -> None:
    """Writes NAME.html and NAME.json for each page. A page depends only on the seed and its number."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        html, gold = generate_page(seed, number)
        name = f"generated-{seed}-{number:05}"
        (folder / f"{name}.html").write_text(html, "utf-8")
        (folder / f"{name}.json").write_text(json.dumps(gold, ensure_ascii=False), "utf-8")
