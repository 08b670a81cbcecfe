"""Listing, reading, comparing, naming and deleting data sets."""

from asyncio import to_thread
from collections import Counter
from typing import TypedDict

from rowsight.api import runs
from rowsight.api.protocol import Message
from rowsight.api.session import Context, Feature
from rowsight.api.shelf import DatasetSummary, OneDataset, Selection, shelf_of
from rowsight.result import Value
from rowsight.store.changes import price_history
from rowsight.store.datasets import DatasetError
from rowsight.store.shapes import PricePoint, Shown, Window


class AllDatasets(Message):
    pass


class RenameDataset(OneDataset):
    name: str


class ShowColumns(OneDataset):
    shown: Shown | None


class RowsRequest(Selection):
    offset: int = 0
    limit: int = 100


class OneRun(OneDataset):
    run: int


class OneRow(OneRun):
    position: int


class RowsReply(Window):
    run: int
    """The run that these rows are from: the earlier one, if they are gone."""
    before: list[dict[str, Value]]
    """For each row, the earlier values of its changed cells."""


class ChangeCounts(TypedDict):
    against: int
    new: int
    changed: int
    gone: int
    unreached: int


async def _list(context: Context, request: AllDatasets) -> list[DatasetSummary]:
    shelf = await shelf_of(context.service)
    return await to_thread(lambda: [shelf.summary(dataset) for dataset in shelf.datasets.all()])


async def _rename(context: Context, request: RenameDataset) -> None:
    shelf = await shelf_of(context.service)
    await to_thread(shelf.datasets.rename, request.dataset, request.name)
    await context.service.broadcast("datasets_changed", None)


async def _show_columns(context: Context, request: ShowColumns) -> None:
    shelf = await shelf_of(context.service)
    await to_thread(shelf.datasets.choose_columns, request.dataset, request.shown)
    await context.service.broadcast("datasets_changed", None)


async def _delete(context: Context, request: OneDataset) -> None:
    shelf = await shelf_of(context.service)
    if request.dataset in shelf.errands:
        raise DatasetError("This data set is being collected. Stop that first.")
    await to_thread(shelf.delete, request.dataset)
    await context.service.broadcast("datasets_changed", None)


async def _rows(context: Context, request: RowsRequest) -> RowsReply:
    shelf = await shelf_of(context.service)
    run, query, changes = await to_thread(shelf.select, request)
    window = await to_thread(shelf.rows.window, run, query, request.offset, request.limit)
    before = [changes[row["position"]]["before"] if changes else {} for row in window["rows"]]
    return {**window, "run": run["number"], "before": before}


async def _changes(context: Context, request: OneRun) -> ChangeCounts:
    shelf = await shelf_of(context.service)
    comparison = await to_thread(lambda: shelf.comparison(shelf.datasets.run(request.dataset, request.run)))
    kinds = Counter(change["kind"] for change in comparison["changes"])
    return {
        "against": comparison["against"],
        "new": kinds["new"],
        "changed": kinds["changed"],
        "gone": kinds["gone"],
        "unreached": comparison["unreached"],
    }


async def _price_history(context: Context, request: OneRow) -> list[PricePoint]:
    datasets = (await shelf_of(context.service)).datasets
    return await to_thread(price_history, datasets, request.dataset, request.position, request.run)


FEATURE = Feature(
    calls={
        "list_datasets": _list,
        "rename_dataset": _rename,
        "show_dataset_columns": _show_columns,
        "delete_dataset": _delete,
        "dataset_rows": _rows,
        "dataset_changes": _changes,
        "price_history": _price_history,
        **runs.FEATURE.calls,
    },
    events={"datasets_changed": None, **runs.FEATURE.events},
)
