"""The data sets as the extension sees them: what is stored, and which are being collected now."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, TypedDict, cast

from rowsight.api.database import database_of
from rowsight.api.protocol import Message
from rowsight.api.service import Service
from rowsight.paging.progress import Progress, State
from rowsight.result import Column
from rowsight.store.changes import compare
from rowsight.store.datasets import Datasets
from rowsight.store.rows import Query, Rows
from rowsight.store.shapes import Change, ChangeKind, Comparison, Dataset, Ending, Run, Shown

if TYPE_CHECKING:
    from rowsight.api.socket_driver import Errands
    from rowsight.paging.collector import Collector


class RunProgress(TypedDict):
    dataset: int
    state: State | Literal["interrupted"]
    pages: int
    rows: int
    details: int
    ending: Ending | None
    message: str


class RunSummary(TypedDict):
    number: int
    started: str
    rows: int
    columns: list[Column]


class DatasetSummary(TypedDict):
    id: int
    name: str
    url: str
    updated: str
    shown: Shown | None
    runs: list[RunSummary]
    """The oldest first."""
    progress: RunProgress
    """Of the newest run."""


class OneDataset(Message):
    dataset: int


class Selection(OneDataset):
    """Which rows of a data set, in which order."""

    run: int | None = None
    search: str = ""
    sort: str | None = None
    descending: bool = False
    change: ChangeKind | None = None


def run_progress(dataset: int, progress: Progress) -> RunProgress:
    return cast(RunProgress, {"dataset": dataset, **asdict(progress)})


class Shelf:
    """Its methods block."""

    def __init__(self, datasets: Datasets) -> None:
        self.datasets, self.rows = datasets, Rows(datasets)
        self.collectors: dict[int, Collector] = {}
        self.errands: dict[int, Errands] = {}
        """By data set. An entry claims it, since two collectors would fill the same run."""
        self._compared = lru_cache(maxsize=2)(self._compare)

    def summary(self, dataset: Dataset) -> DatasetSummary:
        run, collector = dataset["latest"], self.collectors.get(dataset["id"])
        stored = Progress("ended", run["pages"], run["rows"], 0, run["ending"], run["message"])
        progress = run_progress(dataset["id"], collector.progress if collector else stored)
        if not collector and run["ending"] is None:
            progress["state"] = "interrupted"
        return {
            "id": dataset["id"],
            "name": dataset["name"],
            "url": dataset["url"],
            "updated": run["updated"],
            "shown": dataset["shown"],
            "runs": [
                {"number": each["number"], "started": each["started"], "rows": each["rows"], "columns": each["columns"]}
                for each in self.datasets.runs(dataset["id"])
            ],
            "progress": progress,
        }

    def delete(self, dataset: int) -> None:
        self.datasets.delete(dataset)
        self._compared.cache_clear()

    def comparison(self, run: Run) -> Comparison:
        return self._compared(run["dataset"], run["number"], run["updated"])

    def _compare(self, dataset: int, number: int, _updated: str) -> Comparison:
        return compare(self.datasets, dataset, number)

    def select(self, selection: Selection) -> tuple[Run, Query, dict[int, Change]]:
        """The run that holds the selected rows, the query that finds them, and their changes by position."""
        run = self.datasets.run(selection.dataset, selection.run)
        query = Query(selection.search, selection.sort, selection.descending)
        if selection.change is None:
            return run, query, {}
        comparison = self.comparison(run)
        changes = {each["row"]["position"]: each for each in comparison["changes"] if each["kind"] == selection.change}
        if selection.change == "gone":
            run = self.datasets.run(selection.dataset, comparison["against"])
        return run, replace(query, only=frozenset(changes)), changes


@contextmanager
def _open(service: Service) -> Iterator[Shelf]:
    yield Shelf(Datasets(database_of(service)))


async def shelf_of(service: Service) -> Shelf:
    return await service.opened(_open)
