"""What the capture script takes from a page in a real browser, and what it must leave."""

import json

import pytest

from rowsight.page.browser import Tab
from rowsight.page.saved import SavedPage
from rowsight.page.snapshot import Flag
from rowsight.page.tree import build_tree

URL = "https://shop.example/a/"


def node_with(snapshot, text):
    return snapshot.text.index(snapshot.string_index[text])


def pictures(snapshot):
    return [snapshot.strings[index] for index in snapshot.attribute_column("src") if index]


def test_boxes_and_fonts_are_the_rendered_ones_wherever_the_page_is_scrolled(render):
    html = """<body style="margin:0;height:3000px"><p style="position:absolute;margin:0;left:40px;top:900px;width:200px;
        height:30px;font:bold 20px serif;color:#102030">Placed</p><div style="position:fixed;top:5px">Banner</div>"""
    still, scrolled = render(html), render(html, scroll=700)
    node = node_with(still, "Placed")
    assert still.columns["box"][node].tolist() == [40, 900, 200, 30]
    assert (still.font_size[node], still.font_weight[node], still.color[node]) == (20, 700, 0x102030)
    assert still.flags[node_with(still, "Banner")] & Flag.FLOATING
    assert scrolled.box == still.box


@pytest.mark.parametrize(
    ("html", "flag"),
    [
        ('<p style="text-decoration:line-through"><span><b>12</b></span></p>', Flag.STRUCK),
        ('<div style="opacity:0"><p>12</p></div>', Flag.INVISIBLE),
        ('<p style="visibility:hidden">12</p>', Flag.INVISIBLE),
        (
            '<div style="overflow:hidden;width:99px"><div><p style="margin-left:300px;width:50px">12</p></div></div>',
            Flag.CLIPPED,
        ),
        ("<p>$4<sup>12</sup></p>", Flag.RAISED),
        ('<div style="overflow:auto;height:20px"><p style="margin-top:300px">12</p></div>', 0),
    ],
)
def test_how_a_text_is_shown(render, html, flag):
    snapshot = render(f"<p>Before</p>{html}")
    assert snapshot.flags[node_with(snapshot, "12")] & ~(Flag.SPACE_BEFORE | Flag.LINE_BEFORE) == flag


@pytest.mark.parametrize(
    "html",
    [
        '<img src="real.jpg">',
        '<img src="data:image/gif;base64,R0lGOD" data-src="real.jpg">',
        '<img src="/spacer.gif" data-lazy-src="real.jpg">',
        '<img src="/img/defaultlazyload-420x420.jpg" data-srcset="small.jpg 1x, real.jpg 2x">',
        '<img srcset="small.jpg 200w,real.jpg 800w, middle.jpg 400w">',
        '<picture><source srcset="real.jpg"><img></picture>',
        '<div style="width:90px;height:90px;background:url(real.jpg)"></div>',
        '<div data-bg="real.jpg"></div>',
        '<img src="data:image/gif;base64,R0lGOD"><noscript><img alt="" data-src="a.jpg" src="real.jpg"></noscript>',
    ],
)
def test_a_pictures_real_address_is_found_before_it_loads(render, html):
    assert pictures(render(html, url=URL)) == [URL + "real.jpg"]


def test_shadow_roots_and_readable_frames_are_read(in_browser):
    async def work(browser):
        async with browser.new_page() as page:
            await page.set_content("""
                <shop-card><template shadowrootmode="open"><h2><slot></slot></h2><p>Shadow</p></template>
                Slotted</shop-card>
                <iframe style="position:absolute;left:100px;top:500px;border:0" srcdoc="<p>Framed</p>"></iframe>""")
            return await Tab(page).snapshot()

    snapshot = in_browser(work)
    assert build_tree(snapshot).text(0) == "Slotted Shadow Framed"
    assert snapshot.columns["box"][node_with(snapshot, "Framed")][:2].tolist() == [108, 516]


def test_nothing_private_is_taken_and_the_page_is_unchanged(in_browser):
    html = """<head><meta name="csrf-token" content="SECRET"><script>const key = "SECRET"</script></head>
        <form action="/SECRET"><input value="SECRET" name="SECRET" itemprop="name"><input type="hidden" value="SECRET">
        <textarea itemprop="description">SECRET</textarea><select><option>SECRET</option></select></form>
        <div contenteditable><p itemprop="name">SECRET</p></div><p data-user="SECRET" onclick="SECRET()">Shown</p>
        <p hidden>SECRET</p><!-- SECRET --><a href="javascript:SECRET()">Link</a>"""

    async def work(browser):
        async with browser.open(SavedPage(html, given_url=URL)) as tab:
            await tab.inject()
            return await tab.page.evaluate("""() => {
                const observer = new MutationObserver(() => {});
                observer.observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
                return [JSON.stringify(rowsightCapture().snapshot), observer.takeRecords().length];
            }""")

    snapshot, changes = in_browser(work)
    assert "Shown" in json.loads(snapshot)["strings"]
    assert "SECRET" not in snapshot
    assert changes == 0
