"""What a page can be given as, and the pages that folders, patterns, lists and standard input stand for."""

import glob
import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from rowsight.errors import RowsightError
from rowsight.page.files import MAX_FILE_BYTES, decode, read_file, unpack
from rowsight.scripting.address_list import is_web_address, read_address_list

if TYPE_CHECKING:
    from rowsight.page.snapshot import Snapshot

_PAGE_NAME = re.compile(r"[^.].*\.(?:[sx]?html?|mht(?:ml)?|snapshot\.json)(?:\.gz)?", re.I)
_LIST_ENDINGS = (".txt", ".csv", ".tsv", ".urls")


@dataclass(frozen=True)
class Html:
    """A page and the address that it came from. Bytes and files may also be MHTML, a snapshot, or gzipped."""

    content: str | bytes | Path = field(repr=False)
    url: str = ""


type Source = str | bytes | os.PathLike[str] | Html | Snapshot
type Page = str | Path | Html | Snapshot
"""A source whose kind is settled: a string is a web address."""


def as_page(source: Source, url: str = "") -> Page:
    # With `url` a string is a response's body, which must never be taken for a path or for an address to visit.
    if isinstance(source, bytes) or (isinstance(source, str) and (url or "<" in source or not source.strip())):
        return Html(source, url)
    if isinstance(source, str) and is_web_address(source):
        return source
    if isinstance(source, str | os.PathLike):
        return Html(Path(source), url) if url else Path(source)
    return source


def file_of(page: Page) -> Path | None:
    content = page.content if isinstance(page, Html) else page
    return content if isinstance(content, Path) else None


def name_of(page: Page) -> str:
    place = file_of(page) or page
    name = str(place) if isinstance(place, str | Path) else place.url or "-"
    # A file's name need not be valid in any encoding.
    return name.encode(errors="replace").decode()


def expand(argument: str, url: str = "") -> list[Page]:
    """The pages behind one argument of the command line. `url` is the address of a single saved page."""
    if argument == "-":
        return _standard_input(url)
    if is_web_address(argument):
        return [argument]
    if argument.lower().startswith("file:"):
        from urllib.request import url2pathname

        argument = url2pathname(argument[5:].removeprefix("//"))
    # Unlike `Path`'s methods, these take a name that the system refuses for a file that is not there.
    path, exists = Path(os.path.expanduser(argument)), os.path.exists  # noqa: PTH111
    if exists(path) and path.is_dir():
        return _in_order([file for file in path.glob("*") if _is_page(file)], f"The folder {argument} holds no page")
    if not exists(path) and re.search(r"[*?[]", argument):
        found = map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207 (`Path.glob` takes no absolute pattern)
        return _in_order([file for file in found if file.is_file()], f"No file matches {argument}")
    if exists(path) and path.suffix.lower() in _LIST_ENDINGS:
        text = decode(unpack(read_file(path)))
        if not _is_markup(text):
            return _listed(text, argument, table=path.suffix.lower() == ".csv")
    return [as_page(path, url)]


def _is_page(file: Path) -> bool:
    return bool(_PAGE_NAME.fullmatch(file.name)) and file.is_file()


def _is_markup(text: str) -> bool:
    return bool(re.match(r"\s*[<{]|(?i:from|mime-version):", text))


def _in_order(files: list[Path], if_none: str) -> list[Page]:
    """Sorted as a person counts: page-2 comes before page-10."""
    if not files:
        raise RowsightError(f"{if_none}. Rowsight reads .html, .mhtml and .snapshot.json files, plain or gzipped.")
    return [*sorted(files, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(file).lower()))]


def _listed(text: str, name: str, *, table: bool) -> list[Page]:
    return [entry if is_web_address(entry) else Path(entry) for entry in read_address_list(text, name, table=table)]


def _standard_input(url: str) -> list[Page]:
    data = unpack(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
    text = decode(data)
    return (
        [Html(data, url)] if url or "</" in text or _is_markup(text) else _listed(text, "Standard input", table=False)
    )


def check_output(output: Path, sources: Iterable[Page]) -> None:
    """Refuse to write over a file that is being read."""
    if os.path.isfile(output):  # noqa: PTH113
        for source in sources:
            if isinstance(source, str | Path) and os.path.isfile(source) and output.samefile(source):  # noqa: PTH113
                raise RowsightError(f"{output} is also a source. Choose another file to write.")
