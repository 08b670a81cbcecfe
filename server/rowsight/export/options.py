"""What can be chosen about an export, and what an export reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from rowsight.errors import RowsightError
from rowsight.result import Column, Value

Values = Mapping[str, Value]
"""One row by column name. A missing value has no entry, or is None."""

DELIMITERS = (",", ";", "\t", "|")


class ExportError(RowsightError):
    """The rows could not be written as asked."""


class Format(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    JSON = "json"
    JSONL = "jsonl"
    TSV = "tsv"
    """Tab-separated text with no byte order mark, as a spreadsheet takes it from the clipboard."""

    @classmethod
    def of(cls, path: Path) -> Format:
        """The format that a file's extension names."""
        suffix = path.suffix.lower().removeprefix(".")
        try:
            return cls("jsonl" if suffix == "ndjson" else suffix)
        except ValueError:
            endings = ", ".join(f".{known}" for known in cls)
            raise ExportError(f"The name {path.name!r} shows no format. End it with one of {endings}.") from None

    @property
    def media_type(self) -> str:
        return {
            Format.CSV: "text/csv",
            Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Format.JSON: "application/json",
            Format.JSONL: "application/jsonl",
            Format.TSV: "text/tab-separated-values",
        }[self]


@dataclass(frozen=True)
class Options:
    delimiter: str | None = None
    """For CSV. By default a comma, or a semicolon with a decimal comma, as spreadsheets expect."""
    decimal_comma: bool = False
    columns: Mapping[str, str] | None = None
    """The columns to write, in order, each with its heading. By default all, under their own names."""

    def __post_init__(self) -> None:
        if self.delimiter is not None and self.delimiter not in DELIMITERS:
            raise ExportError(f"The delimiter must be a comma, a semicolon, a tab or a bar, not {self.delimiter!r}.")

    def choose(self, columns: Sequence[Column]) -> dict[str, Column]:
        """The columns to write, by the name that rows know them under. Each is named by its heading."""
        known = {column["name"]: column for column in columns}
        if self.columns is None:
            return known
        for name in self.columns:
            if name not in known:
                raise ExportError(f"There is no column {name!r}. The columns are {', '.join(map(repr, known))}.")
        if len(set(self.columns.values())) < len(self.columns):
            raise ExportError("Two columns have the same heading. Rename one of them.")
        return {name: {"name": heading, "type": known[name]["type"]} for name, heading in self.columns.items()}


@dataclass
class Report:
    rows: int = 0
    notices: list[str] = field(default_factory=list)
    """Where a limit of the format changed how something was written. Show these to the user."""
