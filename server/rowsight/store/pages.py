"""Training pages: snapshots without their tokens, each with the labels that the user confirmed, if any."""

import gzip
import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple, TypedDict, cast
from urllib.parse import urlsplit

import numpy as np
from pydantic import ValidationError

from rowsight.collecting.scrub import scrub
from rowsight.collecting.shape import Shape, shape_of
from rowsight.errors import RowsightError
from rowsight.learn.labels import LabelledPage, PageLabels
from rowsight.page.snapshot import Snapshot, parse_snapshot
from rowsight.page.tree import build_tree
from rowsight.result import Kind
from rowsight.store.database import Database, DatabaseError, Schema

SCHEMA = Schema(
    "training pages",
    [
        """
        CREATE TABLE pages (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            digest BLOB NOT NULL UNIQUE,
            site TEXT NOT NULL,
            url TEXT NOT NULL,
            title TEXT NOT NULL,
            collected TEXT NOT NULL,
            kind TEXT NOT NULL,
            records INTEGER NOT NULL,
            certainty REAL NOT NULL,
            labels TEXT,
            shape BLOB NOT NULL,
            snapshot BLOB NOT NULL
        );
        CREATE INDEX pages_by_site ON pages (site);
        CREATE TABLE page_quota (bytes INTEGER NOT NULL);
        INSERT INTO page_quota VALUES (200 * 1024 * 1024);
        """
    ],
)

MAX_QUOTA_MB = 100_000

_SIZE = "length(snapshot) + length(shape) + coalesce(length(labels), 0)"


class PageError(RowsightError):
    """There is no such page, or its labels do not fit it."""


class QuotaError(RowsightError):
    """The training pages fill the space that they may take."""


class Estimate(NamedTuple):
    """What is on a page, by its labels or else by the model."""

    kind: Kind
    records: int
    certainty: float


class PageEntry(TypedDict):
    id: int
    site: str
    url: str
    title: str
    collected: str
    kind: Kind
    records: int
    certainty: float
    reviewed: bool


class Usage(TypedDict):
    pages: int
    reviewed: int
    sites: int
    bytes: int
    quota: int


@dataclass
class StoredPage:
    name: str
    group: str
    """The site."""
    snapshot: Snapshot
    labels: PageLabels | None


def site_of(url: str) -> str:
    return (urlsplit(url).hostname or "files").removeprefix("www.")


def _estimate(labels: PageLabels) -> Estimate:
    return Estimate(labels.kind, sum(record.role == "main" for record in labels.records), 1.0)


def check_fit(labels: PageLabels, snapshot: Snapshot) -> None:
    nodes = list(labels.ignore)
    for record in labels.records:
        nodes += [*record.roots, *(label.node for field in record.fields.values() for label in field)]
    if not all(-1 <= node < len(snapshot.parent) for node in nodes):
        raise PageError("The labels name a node that the page does not have.")


class Pages:
    """Calls block. Deleted pages are overwritten in the database, which then shrinks."""

    def __init__(self, database: Database) -> None:
        database.install(SCHEMA)
        self.database = database

    def keep(
        self,
        snapshot: Snapshot,
        labels: PageLabels | None = None,
        *,
        estimate: Estimate | None = None,
        site: str = "",
        relabel: bool = True,
    ) -> int:
        """Store a page and give its id. A page is stored once; with `relabel`, new labels replace its old ones."""
        snapshot, labels = scrub(snapshot, labels)
        if labels:
            check_fit(labels, snapshot)
        content = snapshot.model_dump_json(include={"url", "strings", "parent", "text"})
        digest = hashlib.sha256(content.encode()).digest()
        packed = gzip.compress(snapshot.model_dump_json().encode(), 5, mtime=0)
        shape = shape_of(build_tree(snapshot)).astype("<u4").tobytes()
        about = (
            site or site_of(snapshot.url),
            snapshot.url,
            snapshot.title,
            datetime.now(UTC).isoformat("T", "seconds"),
        )
        with self.database.write() as connection:
            lookup = "SELECT id, labels FROM pages WHERE digest = ?"
            if not connection.execute(lookup, (digest,)).fetchone():
                self._check_room(len(packed) + len(shape))
                connection.execute(
                    "INSERT INTO pages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?)",
                    (digest, *about, *(estimate or Estimate("none", 0, 0)), shape, packed),
                )
            found = connection.execute(lookup, (digest,)).fetchone()
            if labels and (relabel or not found["labels"]):
                self._write_labels(found[0], labels)
        return int(found[0])

    def _check_room(self, size: int) -> None:
        usage = self.usage()
        if usage["bytes"] + size > usage["quota"]:
            raise QuotaError(
                f"The training pages fill their {usage['quota'] / 2**20:g} MB. "
                "Delete some or raise the limit on the Training page, or with `rowsight corpus quota`."
            )

    def _write_labels(self, page: int, labels: PageLabels) -> None:
        with self.database.write() as connection:
            connection.execute(
                "UPDATE pages SET kind = ?, records = ?, certainty = ?, labels = ? WHERE id = ?",
                (*_estimate(labels), labels.model_dump_json(), page),
            )

    def label(self, page: int, labels: PageLabels) -> None:
        """Confirm labels that were made on the stored snapshot."""
        check_fit(labels, self.get(page).snapshot)
        self._write_labels(page, labels)

    def set_estimate(self, page: int, estimate: Estimate) -> None:
        """Another model has read the page. A reviewed page keeps what its labels say."""
        with self.database.write() as connection:
            connection.execute(
                "UPDATE pages SET kind = ?, records = ?, certainty = ? WHERE id = ? AND labels IS NULL",
                (*estimate, page),
            )

    def get(self, page: int) -> StoredPage:
        with self.database.read() as connection:
            row = connection.execute("SELECT site, url, snapshot, labels FROM pages WHERE id = ?", (page,)).fetchone()
        if row is None:
            raise PageError("This page has been deleted.")
        try:
            labels = PageLabels.model_validate_json(row["labels"]) if row["labels"] else None
            content = gzip.decompress(row["snapshot"])
        except ValidationError, gzip.BadGzipFile, zlib.error, EOFError:
            raise DatabaseError(f"Training page {page} ({row['url']!r}) is damaged. Delete it.") from None
        return StoredPage(f"page-{page}", row["site"], parse_snapshot(content), labels)

    def all(self, *, reviewed: bool | None = None) -> Iterator[StoredPage]:
        """Oldest first, one in memory at a time. No lock is held between pages, so collecting goes on meanwhile."""
        for page in sorted(entry["id"] for entry in self.entries() if reviewed in (None, entry["reviewed"])):
            try:
                yield self.get(page)
            except PageError:
                continue

    def labelled(self) -> Iterator[LabelledPage]:
        return (LabelledPage(p.name, p.group, p.snapshot, p.labels) for p in self.all(reviewed=True) if p.labels)

    def entries(self) -> list[PageEntry]:
        """Those that wait for review first, the least certain leading."""
        with self.database.read() as connection:
            rows = connection.execute(
                "SELECT id, site, url, title, collected, kind, records, certainty, labels IS NOT NULL AS reviewed "
                "FROM pages ORDER BY reviewed, certainty, id"
            ).fetchall()
        return [cast(PageEntry, dict(row) | {"reviewed": bool(row["reviewed"])}) for row in rows]

    def shapes(self, site: str, kind: Kind) -> list[tuple[str, Shape]]:
        """The address and the shape of each such page."""
        with self.database.read() as connection:
            rows = connection.execute("SELECT url, shape FROM pages WHERE site = ? AND kind = ?", (site, kind))
            return [(url, np.frombuffer(shape, "<u4")) for url, shape in rows]

    def delete(self, *, page: int | None = None, site: str | None = None) -> int:
        """Delete a page, a site, or with neither everything. Gives the number of pages."""
        with self.database.write() as connection:
            return connection.execute(
                "DELETE FROM pages WHERE id = coalesce(?, id) AND site = coalesce(?, site)", (page, site)
            ).rowcount

    def usage(self) -> Usage:
        with self.database.read() as connection:
            row = connection.execute(
                "SELECT count(*) AS pages, count(labels) AS reviewed, count(DISTINCT site) AS sites, "
                f"coalesce(sum({_SIZE}), 0) AS bytes, (SELECT bytes FROM page_quota) AS quota FROM pages"
            ).fetchone()
        return cast(Usage, dict(row))

    def set_quota(self, size: int) -> None:
        """A lower quota deletes nothing. It only stops new pages."""
        with self.database.write() as connection:
            connection.execute("UPDATE page_quota SET bytes = ?", (size,))
