"""Reads a folder of saved pages with gold files (docs/training.md), and keeps their snapshots in a cache."""

import asyncio
import gzip
import hashlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import orjson
import platformdirs
from pydantic import BaseModel, FiniteFloat, ValidationError

from rowsight.errors import RowsightError
from rowsight.export.files import atomic_file
from rowsight.learn.labels import FieldLabel, LabelledPage, PageLabels, RecordLabel
from rowsight.page.browser import Browser, Tab, capture_script
from rowsight.page.html import html_snapshot_with_elements
from rowsight.page.saved import read_saved
from rowsight.page.snapshot import parse_snapshot
from rowsight.result import Kind, Role

_PAGE_ENDINGS = (".html.gz", ".html", ".htm", ".mhtml")
_FIND_PATHS = """paths => {
  const { snapshot, nodes } = rowsightCapture();
  const index = new Map(nodes.map((node, i) => [node, i]).reverse());
  const find = path => document.evaluate(path, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
  return JSON.stringify([snapshot, paths.map(path => index.get(find(path)) ?? -1)]);
}"""


class View(StrEnum):
    WIDE = "wide"
    NARROW = "narrow"
    """As beside the open panel, and scrolled."""
    BARE = "bare"
    """Without its style sheets, as when only the HTML was saved."""
    HTML = "html"
    """Without a browser."""


WINDOWS = {
    View.WIDE: {"width": 1366, "scroll": 0},
    View.NARROW: {"width": 950, "scroll": 600},
    View.BARE: {"width": 1366, "scroll": 0},
}


class GoldField(BaseModel):
    xpath: str
    text: str = ""
    amount: FiniteFloat | None = None
    urls: list[str] = []


class GoldRecord(BaseModel):
    role: Role = "main"
    roots: list[str] = []
    fields: dict[str, GoldField]


class Gold(BaseModel):
    kind: Kind
    group: str = ""
    object: str = "product"
    styled: bool = True
    lang: str = ""
    tags: list[str] = []
    records: list[GoldRecord] = []
    ignore: list[str] = []

    @property
    def paths(self) -> list[str]:
        in_records = (
            path for record in self.records for path in (*record.roots, *(f.xpath for f in record.fields.values()))
        )
        return sorted({*self.ignore, *in_records})

    def labels(self, nodes: list[int]) -> PageLabels:
        """`nodes` are the snapshot nodes of `paths`."""
        node = dict(zip(self.paths, nodes, strict=True))
        records = []
        for record in self.records:
            fields: dict[str, list[FieldLabel]] = {}
            for name, gold in sorted(record.fields.items()):
                label = FieldLabel(node=node[gold.xpath], text=gold.text, amount=gold.amount, urls=gold.urls)
                fields.setdefault(name.removesuffix("_alt"), []).append(label)
            records.append(RecordLabel(role=record.role, roots=[node[path] for path in record.roots], fields=fields))
        return PageLabels(kind=self.kind, records=records, ignore=[node[path] for path in self.ignore])


@dataclass
class CorpusPage:
    name: str
    path: Path
    gold: Gold

    @property
    def group(self) -> str:
        return self.gold.group or self.name


def saved_pages(folder: Path) -> dict[str, Path]:
    """The folder's saved pages by name."""
    if not folder.is_dir():
        raise RowsightError(f"{folder} is not a folder.")
    files = sorted(folder.iterdir())
    return {
        file.name[: -len(ending)]: file
        for file in files
        for ending in _PAGE_ENDINGS
        if file.name.lower().endswith(ending)
    }


def read_corpus(folder: Path) -> list[CorpusPage]:
    """The saved pages that have a gold file."""
    pages = []
    for name, path in saved_pages(folder).items():
        file = path.with_name(f"{name}.json")
        if not file.is_file():
            continue
        try:
            pages.append(CorpusPage(name, path, Gold.model_validate_json(file.read_text("utf-8-sig"))))
        except UnicodeDecodeError:
            raise RowsightError(f"{file} is not in UTF-8, as JSON must be.") from None
        except ValidationError as error:
            fault = error.errors()[0]
            raise RowsightError(
                f"{file} is not a gold file: {'.'.join(map(str, fault['loc']))} {fault['msg']}."
            ) from None
    if not pages:
        raise RowsightError(
            f"{folder} holds no saved page with a gold file of the same name (NAME.html and NAME.json)."
        )
    return pages


def _cache_file(page: CorpusPage, view: View) -> Path:
    script = capture_script().encode()
    digest = hashlib.sha256(b"\0".join([script, page.path.read_bytes(), orjson.dumps([view, page.gold.paths])]))
    return platformdirs.user_cache_path("rowsight", ensure_exists=True) / f"{digest.hexdigest()[:32]}.json.gz"


@asynccontextmanager
async def open_in_view(browser: Browser, page: CorpusPage, view: View) -> AsyncIterator[Tab]:
    async with browser.open(page.path, **WINDOWS[view]) as tab:
        if view is View.BARE:
            await tab.page.evaluate("for (const sheet of document.styleSheets) sheet.disabled = true")
        yield tab


async def _render(pages: list[CorpusPage], view: View, progress: Callable[[], None]) -> None:
    async with Browser() as browser:
        for page in pages:
            file = _cache_file(page, view)
            if not file.exists():
                async with open_in_view(browser, page, view) as tab:
                    await tab.inject()
                    snapshot, nodes = orjson.loads(await tab.page.evaluate(_FIND_PATHS, page.gold.paths))
                snapshot["url"] = tab.url
                with atomic_file(file) as output:
                    output.write(gzip.compress(orjson.dumps(nodes) + b"\n" + orjson.dumps(snapshot), 1))
            progress()


def _without_browser(page: CorpusPage) -> LabelledPage:
    saved = read_saved(page.path)
    snapshot, elements = html_snapshot_with_elements(saved.html, saved.url)
    index = {element: node for node, element in reversed(list(enumerate(elements)))}
    root = elements[0].getroottree()
    nodes = [index.get(next(iter(root.xpath(path)), None), -1) for path in page.gold.paths]
    return LabelledPage(page.name, page.group, snapshot, page.gold.labels(nodes))


def labelled_pages(
    pages: list[CorpusPage], view: View, progress: Callable[[], None] = lambda: None
) -> Iterator[LabelledPage]:
    """Each page in one view. `progress` is called as each is ready."""
    if view is View.HTML:
        for page in pages:
            yield _without_browser(page)
            progress()
        return
    asyncio.run(_render(pages, view, progress))
    for page in pages:
        nodes, _, snapshot = gzip.decompress(_cache_file(page, view).read_bytes()).partition(b"\n")
        yield LabelledPage(page.name, page.group, parse_snapshot(snapshot), page.gold.labels(orjson.loads(nodes)))
