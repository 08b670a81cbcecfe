"""An HTML report of an evaluation's mistakes, drawn on screenshots of the pages."""

import base64
from collections.abc import Sequence
from pathlib import Path

import lxml.html
from lxml.html import HtmlElement
from lxml.html import builder as tag

from rowsight.export.files import atomic_file
from rowsight.learn.corpus import WINDOWS, CorpusPage, View, open_in_view
from rowsight.learn.metrics import KEY_FIELDS, Mistake, PageScore
from rowsight.page.browser import Browser
from rowsight.page.snapshot import Snapshot
from rowsight.scripting.output import printable

_LISTED = 12
_SHOT_HEIGHT = 1400
_STYLE = """
body { font: 15px system-ui; margin: 2rem auto; max-width: 1100px } table { border-collapse: collapse; margin: 1em 0 }
td, th { border-bottom: 1px solid #ccc; padding: .2em 1em .2em 0; text-align: left; overflow-wrap: anywhere }
figure { position: relative; margin: 0; border: 1px solid #999; overflow: hidden } img { width: 100%; display: block }
figure span { position: absolute; font-size: 11px } .given { outline: 2px solid #d11; color: #d11 }
.wanted { outline: 2px dashed #071; color: #071; text-align: right }
"""


def _gravest_first(score: PageScore) -> list[Mistake]:
    return sorted(score.mistakes, key=lambda mistake: mistake.field not in ("record", *KEY_FIELDS))


async def _figure(
    browser: Browser, page: CorpusPage, snapshot: Snapshot, mistakes: list[Mistake], view: View
) -> HtmlElement:
    marks = [
        (side, mistake.field, snapshot.columns["box"][node].tolist())
        for mistake in mistakes
        for side, nodes in (("given", mistake.given_nodes), ("wanted", mistake.wanted_nodes))
        for node in nodes
    ]
    width, start = WINDOWS[view]["width"], max(marks[0][2][1] - 200, 0) if marks else 0
    async with open_in_view(browser, page, view) as tab:
        end = await tab.page.evaluate("document.documentElement.scrollHeight")
        start = max(min(start, end - _SHOT_HEIGHT), 0)
        height = min(_SHOT_HEIGHT, end - start)
        shot = await tab.page.screenshot(
            type="jpeg", quality=60, full_page=True, clip={"x": 0, "y": start, "width": width, "height": height}
        )
    figure = tag.E.figure(tag.IMG(src=f"data:image/jpeg;base64,{base64.b64encode(shot).decode()}", alt=page.name))
    for side, name, (x, y, w, h) in marks:
        place = f"left:{x / width:.2%};top:{(y - start) / height:.2%};width:{w / width:.2%};height:{h / height:.2%}"
        figure.append(tag.SPAN(name, tag.CLASS(side), style=place))
    return figure


async def write_report(path: Path, scored: Sequence[tuple[CorpusPage, Snapshot, PageScore]], view: View) -> None:
    """The pages with mistakes, worst first. The route without a browser has no boxes to draw."""
    body = tag.BODY(tag.H1("Mistakes"), tag.P("Solid red is what Rowsight gave; dashed green is what the labels want."))
    async with Browser() as browser:
        for page, snapshot, score in sorted(scored, key=lambda entry: sum(entry[2].shares.values())):
            if not (mistakes := _gravest_first(score)):
                continue
            rows = [
                [mistake.field, printable(mistake.given[:200]), printable(mistake.wanted[:200])]
                for mistake in mistakes[:_LISTED]
            ]
            body.append(tag.H2(f"{printable(page.name)}: {len(mistakes)} wrong"))
            body.append(
                tag.TABLE(
                    tag.TR(*map(tag.TH, ("Field", "Given", "Wanted"))), *(tag.TR(*map(tag.TD, row)) for row in rows)
                )
            )
            if view is not View.HTML:
                body.append(await _figure(browser, page, snapshot, mistakes, view))
    document = tag.HTML(tag.HEAD(tag.META(charset="utf-8"), tag.TITLE("Rowsight: mistakes"), tag.STYLE(_STYLE)), body)
    with atomic_file(path) as file:
        file.write(lxml.html.tostring(document, doctype="<!doctype html>", encoding="utf-8"))
