"""Corrections to a tab's latest page. Each replies with the new tables; `remember` then writes the lesson to disk."""

from collections.abc import Callable
from typing import Literal, TypedDict

from rowsight.api.collecting import open_pages
from rowsight.api.protocol import Message, ProtocolError
from rowsight.api.session import Context, Feature
from rowsight.teaching.corrections import Correction
from rowsight.teaching.layout import ColumnChange, column_key
from rowsight.teaching.lesson import Layout
from rowsight.teaching.tab import TaughtExtraction, TaughtTab
from rowsight.teaching.targets import Target, record_targets, value_targets


class TeachingRequest(Message):
    tab: int


class CorrectRequest(TeachingRequest):
    correction: Correction


class ArrangeRequest(TeachingRequest):
    change: ColumnChange


class TargetsRequest(TeachingRequest):
    of: Literal["record", "value", "item"]
    column: str = ""


class Targets(TypedDict):
    targets: list[Target]


async def _change(context: Context, tab: int, change: Callable[[TaughtTab], TaughtTab]) -> TaughtExtraction:
    before = context.session.tab(tab)
    after = await context.service.run(change, before)
    if context.session.tab(tab) is not before:
        raise ProtocolError("The page was read again meanwhile. Try once more.")
    context.session.keep_tab(tab, after)
    return after.shown()


async def _correct(context: Context, request: CorrectRequest) -> TaughtExtraction:
    return await _change(context, request.tab, lambda tab: tab.corrected(request.correction))


async def _arrange(context: Context, request: ArrangeRequest) -> TaughtExtraction:
    return await _change(context, request.tab, lambda tab: tab.rearranged(request.change))


async def _undo(context: Context, request: TeachingRequest) -> TaughtExtraction:
    return await _change(context, request.tab, TaughtTab.undone)


async def _forget(context: Context, request: TeachingRequest) -> TaughtExtraction:
    return await _change(context, request.tab, TaughtTab.forgotten)


async def _remember(context: Context, request: TeachingRequest) -> None:
    await context.service.run(context.session.tab(request.tab).save, context.session.templates)


def _find_targets(tab: TaughtTab, request: TargetsRequest) -> list[Target]:
    outcome = tab.recalled.outcome
    if request.of == "record":
        return record_targets(tab.page)
    if request.of == "item":
        return value_targets(tab.page, [0], "name")
    layout = outcome.lesson.layout if outcome.lesson else Layout()
    return value_targets(tab.page, outcome.rows, column_key(layout, outcome.extraction, request.column))


async def _targets(context: Context, request: TargetsRequest) -> Targets:
    return {"targets": await context.service.run(_find_targets, context.session.tab(request.tab), request)}


async def _keep_for_training(context: Context, request: TeachingRequest) -> None:
    from rowsight.teaching.labelling import page_labels

    if context.session.is_private:
        raise ProtocolError("A page from a private window is not kept.")
    tab, pages = context.session.tab(request.tab), await context.service.opened(open_pages)
    await context.service.run(lambda: pages.keep(tab.page.snapshot, page_labels(tab.recalled.outcome)))


FEATURE = Feature(
    calls={
        "correct": _correct,
        "arrange": _arrange,
        "undo": _undo,
        "forget": _forget,
        "remember": _remember,
        "targets": _targets,
        "keep_for_training": _keep_for_training,
    }
)
