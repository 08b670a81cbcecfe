"""Collecting, reviewing and deleting training pages."""

import asyncio
from contextlib import nullcontext
from typing import TypedDict

from pydantic import Field, ValidationError

from rowsight.api import training
from rowsight.api.database import database_of
from rowsight.api.protocol import Message, ProtocolError, describe_request_fault
from rowsight.api.service import Service
from rowsight.api.session import Context, Feature
from rowsight.collecting.intake import Intake, offer
from rowsight.collecting.review import Drawing, Marks, drawing_of, marks_of, reviewed_marks
from rowsight.learn.labels import PageLabels
from rowsight.page.snapshot import parse_snapshot
from rowsight.page.tree import build_tree
from rowsight.store.pages import MAX_QUOTA_MB, PageEntry, Pages, Usage
from rowsight.teaching.corrections import Correction


class OfferRequest(Message):
    """The payload is the snapshot's JSON."""


class Offered(TypedDict):
    intake: Intake


class PagesRequest(Message):
    pass


class PageList(TypedDict):
    pages: list[PageEntry]
    usage: Usage


class StoredPageRequest(Message):
    page: int = Field(ge=0, lt=2**63)


class DrawnPage(TypedDict):
    drawing: Drawing
    confirmed: Marks | None


class ReviewRequest(StoredPageRequest):
    corrections: list[Correction] = Field(max_length=200)
    """All of them so far, so that the server keeps no state and undo is one fewer."""


class DeletePagesRequest(Message):
    what: StoredPageRequest | str | None
    """A page, a site, or with null everything."""


class QuotaRequest(Message):
    megabytes: int = Field(ge=1, le=MAX_QUOTA_MB)


def open_pages(service: Service) -> nullcontext[Pages]:
    return nullcontext(Pages(database_of(service)))


async def _offer_page(context: Context, request: OfferRequest) -> Offered:
    service, pages = context.service, await context.service.opened(open_pages)
    # Not on the service's workers, which a click is waiting for.
    intake = await asyncio.to_thread(lambda: offer(pages, parse_snapshot(context.payload), service.model))
    if intake == "kept":
        await service.broadcast("pages_changed", None)
    return {"intake": intake}


async def _training_pages(context: Context, request: PagesRequest) -> PageList:
    pages = await context.service.opened(open_pages)
    return {"pages": await asyncio.to_thread(pages.entries), "usage": await asyncio.to_thread(pages.usage)}


async def _draw_page(context: Context, request: StoredPageRequest) -> DrawnPage:
    pages = await context.service.opened(open_pages)

    def work() -> DrawnPage:
        page = pages.get(request.page)
        tree = build_tree(page.snapshot)
        return {"drawing": drawing_of(tree), "confirmed": marks_of(tree, page.labels) if page.labels else None}

    return await context.service.run(work)


async def _review_page(context: Context, request: ReviewRequest) -> Marks:
    service, pages = context.service, await context.service.opened(open_pages)
    page = await service.run(pages.get, request.page)
    return await service.run(lambda: reviewed_marks(page.snapshot, service.model, request.corrections))


async def _accept_page(context: Context, request: StoredPageRequest) -> None:
    """The payload is the labels' JSON."""
    try:
        labels = PageLabels.model_validate_json(context.payload)
    except ValidationError as error:
        raise ProtocolError(describe_request_fault(error)) from None
    pages = await context.service.opened(open_pages)
    await asyncio.to_thread(pages.label, request.page, labels)
    await context.service.broadcast("pages_changed", None)


async def _delete_pages(context: Context, request: DeletePagesRequest) -> None:
    pages, what = await context.service.opened(open_pages), request.what
    if isinstance(what, StoredPageRequest):
        await asyncio.to_thread(pages.delete, page=what.page)
    else:
        await asyncio.to_thread(pages.delete, site=what)
    await context.service.broadcast("pages_changed", None)


async def _set_quota(context: Context, request: QuotaRequest) -> None:
    pages = await context.service.opened(open_pages)
    await asyncio.to_thread(pages.set_quota, request.megabytes * 2**20)
    await context.service.broadcast("pages_changed", None)


FEATURE = Feature(
    calls={
        "offer_page": _offer_page,
        "training_pages": _training_pages,
        "draw_page": _draw_page,
        "review_page": _review_page,
        "accept_page": _accept_page,
        "delete_pages": _delete_pages,
        "set_quota": _set_quota,
        **training.FEATURE.calls,
    },
    events={"pages_changed": None, **training.FEATURE.events},
)
