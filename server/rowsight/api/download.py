"""The panel's table or a data set as a file. It is sent in parts, so that no message grows with it."""

from asyncio import to_thread
from base64 import b64encode
from collections.abc import Iterable, Sequence
from datetime import date
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, TypedDict, cast

from rowsight.api.protocol import Message, ProtocolError
from rowsight.api.session import Context, Feature
from rowsight.api.shelf import Selection, shelf_of
from rowsight.export import Format, Options, file_name, write_rows
from rowsight.export.options import Values
from rowsight.result import Column, Value
from rowsight.store.folder import writing
from rowsight.store.rows import Exported

# Small enough for a client that takes messages of 1 MiB.
_PART_BYTES = 2**19
_MEMORY_BYTES = 2**24


class FileWish(Message):
    transfer: str
    """Any text. It comes back with each part."""
    format: Format = Format.CSV
    delimiter: str | None = None
    decimal_comma: bool = False


class TableExport(Message):
    """The table comes with the request, so the file holds exactly what the user sees."""

    file: FileWish
    url: str
    columns: list[Column]
    rows: list[list[Value]]


class DatasetExport(Selection):
    file: FileWish
    origin: bool = False


class FilePart(TypedDict):
    transfer: str
    base64: str


class SentFile(TypedDict):
    name: str
    media_type: str
    rows: int
    notices: list[str]


async def _send(
    context: Context,
    wish: FileWish,
    title: str,
    columns: Sequence[Column],
    rows: Iterable[Values],
    headings: dict[str, str] | None = None,
) -> SentFile:
    options = Options(wish.delimiter, wish.decimal_comma, headings)
    folder = context.service.folder
    with writing(folder), SpooledTemporaryFile(_MEMORY_BYTES, dir=str(folder)) as file:
        report = await to_thread(write_rows, cast(BinaryIO, file), columns, rows, wish.format, options)
        file.seek(0)
        while part := file.read(_PART_BYTES):
            await context.session.emit("file_part", {"transfer": wish.transfer, "base64": b64encode(part).decode()})
    name = file_name(title, wish.format)
    return {"name": name, "media_type": wish.format.media_type, "rows": report.rows, "notices": report.notices}


async def _export_table(context: Context, request: TableExport) -> SentFile:
    names = [column["name"] for column in request.columns]
    if len(set(names)) < len(names):
        raise ProtocolError("Two columns have the same heading. Rename one of them.")
    if any(len(row) != len(names) for row in request.rows):
        raise ProtocolError("Each row must have one value for each column.")
    rows = [dict(zip(names, row, strict=True)) for row in request.rows]
    site = request.url.partition("://")[2].partition("/")[0].rpartition("@")[2].partition(":")[0]
    title = f"{site.removeprefix('www.') or 'rowsight'} {date.today()}"
    return await _send(context, request.file, title, request.columns, rows)


async def _export_dataset(context: Context, request: DatasetExport) -> SentFile:
    shelf = await shelf_of(context.service)
    dataset = await to_thread(shelf.datasets.get, request.dataset)
    run, query, _ = await to_thread(shelf.select, request)
    rows = Exported(shelf.rows, run, query, request.origin)
    title = " ".join(filter(None, [dataset["name"], run["started"][:10], request.change]))
    return await _send(context, request.file, title, rows.columns, rows, rows.headings(dataset["shown"]))


FEATURE = Feature(
    calls={"export_table": _export_table, "export_dataset": _export_dataset}, events={"file_part": FilePart}
)
