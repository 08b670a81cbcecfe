"""Pages whose products are intertwined: comparisons, and lists with a row of pictures over a row of names."""

from dataclasses import dataclass
from itertools import batched

from rowsight.learn.generated import cards, chrome
from rowsight.learn.generated.cards import heading, new_product, related
from rowsight.learn.generated.elements import Content, Element
from rowsight.learn.generated.prices import price_block
from rowsight.learn.generated.shop import Page, spec_value
from rowsight.learn.generated.site import Site


@dataclass
class _Row:
    label: str
    cells: list[Content]


def _band(site: Site, count: int, width: int, compared: bool) -> list[_Row]:
    """Rows that each hold one part of every product."""
    products = [(site.record("main"), new_product(site)) for _ in range(count)]
    pictures: list[Content] = [cards.media(site, record, product, width) for record, product in products]
    names: list[Content] = [cards.name_line(site, record, product.name, product.url) for record, product in products]
    rows = [(0.0, _Row("", pictures)), (0.7, _Row(site.say("product"), names))]
    if compared and site.has("one head", 0.3):
        rows = [(0.0, _Row(site.say("product"), list(zip(pictures, names, strict=True))))]
    prices: list[Content] = [price_block(site, record, product.price) for record, product in products]
    rows.append((site.pick("price row place", 2, 2, 6), _Row(site.say("price"), prices)))
    if site.has("rating row", 0.4):
        stars: list[Content] = [cards.rating(site, record) for record, _ in products]
        rows.append((3, _Row(site.say("reviews", "").strip(), stars)))
    if site.has("buy row", 0.6):
        rows.append((7, _Row("", [site.button(site.say("buy")) for _ in products])))
    if compared:
        values = {
            "brand": [product.brand for _, product in products],
            "sku": [product.sku for _, product in products],
            "availability": [site.any("in_stock", 4) for _ in products],
            "description": [site.prose(1, 2) for _ in products],
        }
        for field in site.rng.sample(list(values), site.rng.randint(0, 4)):
            cells: list[Content] = [
                r.label(field, site.line(field, text)) for (r, _), text in zip(products, values[field], strict=True)
            ]
            rows.append((4, _Row(site.say(field).rstrip(":："), cells)))
        rows += [(5, _Row(name, [spec_value(site) for _ in products])) for name in site.some("specs", 2, 8)]
        if site.has("remove row", 0.5):
            links: list[Content] = [site.link(site.say("remove"), part="remove") for _ in products]
            rows.append((site.pick("remove place", -2, -2, 9), _Row("", links)))
    return site.order("band order", rows, 0.4)


def _line(site: Site, form: str, row: _Row, columns: int, compared: bool) -> Content:
    key, cell = ("th|td", "td") if form == "table" else ("div", "div")
    css = f"width:{100 / columns:.1f}%;" * (form != "grid") + "min-width:0;padding:8px;"
    css += site.pick("lines", "", "border:1px solid #ddd")
    cells = [site.el(key, "label", row.label, css=css)] * compared
    cells += [site.el(cell, "cell", content, css=css) for content in row.cells]
    if form == "grid" or site.has("filled up", 0.5):
        cells += [site.el(cell, "cell", css=css) for _ in range(columns - len(cells))]
    if form == "grid":
        return cells
    return site.el("tr", "row", cells) if form == "table" else site.el("div", "row", cells, css="display:flex")


def _block(site: Site, form: str, lines: list[Content], columns: int) -> Element:
    if form == "table":
        return site.el("table", "table", Element("tbody", lines), css="width:100%;table-layout:fixed")
    if form == "grid":
        return site.el("div", "table", lines, css=f"display:grid;grid-template-columns:repeat({columns},1fr)")
    return site.wrap("table", lines)


def intertwined(site: Site) -> Page:
    compared = site.chance(0.7)
    across = site.rng.randint(2 if compared else 3, 5)
    count = across if compared else site.rng.randint(across, 4 * across)
    columns = across + compared + (compared and site.chance(0.15))
    form = site.rng.choice(["table", "table", "table", "rows", "rows", "grid" if site.styled else "table"])
    lines = [
        _line(site, form, row, columns, compared)
        for band in batched(range(count), across, strict=False)
        for row in _band(site, len(band), 600 // across, compared)
    ]
    body: Content = _block(site, form, lines, columns)
    if compared and site.styled and site.chance(0.3):
        cut = site.rng.randint(2, min(4, len(lines) - 1))
        head, rest = (_block(site, form, part, columns) for part in (lines[:cut], lines[cut:]))
        body = site.wrap(
            "compare", head, site.el("section|div", "section", heading(site, site.say("description")), rest)
        )
    title = site.say("compare") if compared and site.chance(0.8) else site.any("menu")
    side = list(chrome.filters(site)) if site.chance(0.25) else None
    main = chrome.columns(site, [chrome.page_title(site, title), body], side)
    return Page("list", title, [chrome.breadcrumbs(site, title), main, related(site, 8) if site.chance(0.3) else None])
