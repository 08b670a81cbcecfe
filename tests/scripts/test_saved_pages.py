"""A page gives the same snapshot however it was saved, and a bad file gets a clear refusal."""

import asyncio
import gzip

import pytest
from playwright.async_api import Error as PlaywrightError

from rowsight.errors import RowsightError
from rowsight.page.html import html_snapshot
from rowsight.page.saved import SavedPage, read_saved
from tests.scripts.shop import STYLE, product_names, shop_page

RUSSIAN = ["Медный чайник со свистком", "Чугунная сковорода № 2", "Эмалированная кастрюля с крышкой"]
JAPANESE = ["銅のやかん①", "鋳鉄のフライパン", "ほうろうの両手鍋、ふた付き"]
FRENCH = ["Poêle « Cœur » à 20 €", "Théière émaillée", "Moulin à café d’été"]


def texts(snapshot):
    return [snapshot.strings[index] for index in snapshot.text if index]


@pytest.mark.parametrize(
    ("names", "encoding", "declared"),
    [
        (RUSSIAN, "cp1251", "windows-1251"),
        (RUSSIAN, "cp1251", None),
        (RUSSIAN, "utf-8", None),
        (RUSSIAN, "utf-8-sig", "windows-1251"),
        (RUSSIAN, "utf-16", "utf-8"),
        (JAPANESE, "cp932", "Shift_JIS"),
        (JAPANESE, "cp932", None),
        (FRENCH, "cp1252", "ISO-8859-1"),
        (FRENCH, "cp1252", None),
    ],
    ids=lambda value: "" if isinstance(value, list) else value,
)
@pytest.mark.parametrize("padding", [0, 500_000], ids=["short", "after-a-long-style"])
def test_any_encoding_reads_like_the_clean_page(names, encoding, declared, padding):
    head = (f'<meta charset="{declared}">' if declared else "") + f"<style>{'a{top:0}' * (padding // 8)}</style>"
    assert texts(html_snapshot(shop_page(names, head).encode(encoding))) == texts(html_snapshot(shop_page(names)))


@pytest.mark.parametrize(
    ("names", "encoding", "declared"),
    [(RUSSIAN, "cp1251", "utf-8"), (RUSSIAN, "utf-8", "windows-1251"), (FRENCH, "utf-8", "ISO-8859-1")],
)
def test_a_page_that_misstates_its_encoding_is_refused_not_garbled(names, encoding, declared):
    with pytest.raises(RowsightError, match="meta charset"):
        html_snapshot(shop_page(names, f'<meta charset="{declared}">').encode(encoding))


def test_one_damaged_byte_spoils_nothing_else():
    data = shop_page(RUSSIAN, '<meta charset="utf-8">').encode().replace(b"Free delivery", b"Free\xd0 delivery")
    assert set(RUSSIAN) <= set(texts(html_snapshot(data)))


@pytest.mark.parametrize(("names", "encoding"), [(RUSSIAN, "cp1251"), (JAPANESE, "cp932"), (FRENCH, "utf-16")])
def test_the_browser_gets_the_decoded_page(render, tmp_path, names, encoding):
    path = tmp_path / "page.html.gz"
    path.write_bytes(gzip.compress(shop_page(names).encode(encoding)))
    assert set(names) <= set(texts(render(path)))


def test_save_complete_keeps_its_style_and_its_address(render, tmp_path):
    names = product_names(6)
    (tmp_path / "Kitchen é_files").mkdir()
    (tmp_path / "Kitchen é_files" / "site.css").write_text(STYLE, encoding="utf-8")
    html = shop_page(names, '<link rel="stylesheet" href="./Kitchen é_files/site.css">', "./Kitchen é_files")
    note = "<!-- saved from url=(0028)https://shop.example/kitchen -->\n<html>"
    path = tmp_path / "Kitchen é.html"
    path.write_text(html.replace("<html>", note), encoding="utf-8")
    saved, clean = render(path), render(shop_page(names))
    assert (saved.box, texts(saved)) == (clean.box, texts(clean))
    for snapshot in (saved, read_saved(path).snapshot()):
        assert snapshot.url == "https://shop.example/kitchen"
        assert (tmp_path.resolve() / "Kitchen é_files" / "0.jpg").as_uri() in snapshot.strings


def test_a_page_leaves_nothing_in_the_tab_for_the_next(in_browser, tmp_path):
    path = tmp_path / "page.html"
    path.write_text('<!doctype html><link rel="stylesheet" href="site.css"><p>Kettle</p>', encoding="utf-8")

    async def read(browser):
        async with browser.open(path) as tab:
            state = await tab.page.evaluate("[scrollY, document.querySelector('p').offsetHeight]")
            await tab.page.evaluate("scrollTo(0, 500)")
            return tab.page, state

    results = []
    for height in (3000, 4000):
        (tmp_path / "site.css").write_text(f"p {{height: {height}px}}", encoding="utf-8")
        results.append(in_browser(read))
    assert results[0][0] is results[1][0]
    assert [state for _, state in results] == [[0, 3000], [0, 4000]]

    async def crash(_, tab=results[0][0]):
        closed = asyncio.Event()
        tab.once("close", lambda _: closed.set())
        with pytest.raises(PlaywrightError):
            await tab.goto("chrome://crash")
        await asyncio.wait_for(closed.wait(), 20)

    in_browser(crash)
    assert in_browser(read)[1] == [0, 4000]


def test_mhtml_reads_like_the_page_that_it_saved(in_browser, render, tmp_path):
    page = SavedPage(shop_page(RUSSIAN), given_url="https://shop.example/kitchen")

    async def save(browser):
        async with browser.open(page) as tab:
            devtools = await tab.page.context.new_cdp_session(tab.page)
            return (await devtools.send("Page.captureSnapshot"))["data"], await tab.snapshot()

    archive, clean = in_browser(save)
    path = tmp_path / "kitchen.mht"
    path.write_bytes(archive.encode())
    rendered = render(path)
    assert (rendered.url, rendered.box, texts(rendered)) == (clean.url, clean.box, texts(clean))
    parsed = read_saved(path).snapshot()
    assert (parsed.url, texts(parsed)) == (clean.url, texts(clean))


@pytest.mark.parametrize(
    "head",
    [
        '<link rel="canonical" href="https://shop.example/a/list">',
        '<meta property="og:url" content="https://shop.example/a/list">',
        '<base href="https://shop.example/a/list">',
        '<base href="https://shop.example/a/"><link rel="canonical" href="list">',
    ],
)
def test_links_start_from_the_address_that_the_page_states(render, tmp_path, head):
    path = tmp_path / "page.html"
    path.write_text(f'<head>{head}</head><a href="item">Item</a>', encoding="utf-8")
    for snapshot in (render(path), read_saved(path).snapshot()):
        assert (snapshot.url, snapshot.attribute(1, "href")) == (
            "https://shop.example/a/list",
            "https://shop.example/a/item",
        )


def test_a_page_that_states_no_address_has_its_file_s(render, tmp_path):
    path = tmp_path / "page.html"
    path.write_text('<a href="item.html">Item</a>', encoding="utf-8")
    for snapshot in (render(path), read_saved(path).snapshot()):
        assert snapshot.url == path.resolve().as_uri()
        assert snapshot.attribute(1, "href") == path.resolve().with_name("item.html").as_uri()


def test_a_saved_page_makes_no_connection_and_runs_no_script(render, site):
    html = """<link rel="preconnect" href="SITE"><link rel="stylesheet" href="SITE/a.css">
        <meta http-equiv="refresh" content="0; url=SITE/moved"><p>Still here</p><script src="SITE/a.js"></script>
        <script>document.write("Ran")</script><img src="SITE/a.png" onerror="document.body.append('Ran')">
        <iframe src="SITE/frame"></iframe><object data="SITE/object"></object>"""
    assert texts(render(html.replace("SITE", site.url), url=f"{site.url}/list")) == ["Still here"]
    assert site.connections == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a web page"),
        (b"%PDF-1.7\n<< /Type /Catalog >>", "not a web page"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR<", "not a web page"),
        (gzip.compress(b"<p>Cut short</p>" * 99)[:-12], "gzip file is damaged"),
        (b"MIME-Version: 1.0\r\nContent-Type: text/plain\r\n\r\nHello", "holds no page"),
        (b"<div>" * 700, "600 levels"),
        (b"<div>" * 5000, "600 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, cause):
    path = tmp_path / "page.html"
    path.write_bytes(data)
    with pytest.raises(RowsightError, match=cause):
        read_saved(path).snapshot()
