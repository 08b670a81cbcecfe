"""Training from the extension, the catalogue, and the choice of the active model."""

import asyncio
import base64
import subprocess
import sys
from contextlib import closing, suppress
from typing import Literal, TypedDict, cast

import orjson
from pydantic import Field

from rowsight.api.protocol import Message, ProtocolError
from rowsight.api.service import Service
from rowsight.api.session import Context, Feature
from rowsight.collecting.catalog_file import CatalogEntry, CatalogFile
from rowsight.learn.verdict import Report

_CUT_OFF = "Training was cut off. The active model is unchanged."
_LINE_BYTES = 2**22


class TrainingState(TypedDict):
    phase: Literal["idle", "running", "finished", "failed"]
    stage: str
    done: int
    steps: int
    message: str
    """Why it failed."""
    report: Report | None
    number: int | None
    """The new model, once it is stored. It is active if the report accepts it."""


class ModelEntry(TypedDict):
    number: int
    created: str
    replaces: int
    report: Report


class ModelList(TypedDict):
    active: int
    """0 is the shipped model."""
    models: list[ModelEntry]
    notice: str
    """Why the server does not use the active model, if it does not."""
    catalog: CatalogEntry | None
    training: TrainingState


class TrainingRequest(Message):
    pass


class UseModelRequest(Message):
    number: int | None = None
    """Without one, go back to the model that the active one replaced."""


class CatalogRequest(Message):
    """The payload is the file in Base64."""

    name: str | None = Field(max_length=255)
    """None removes the catalogue."""


def _state(phase: Literal["idle", "running"]) -> TrainingState:
    return {"phase": phase, "stage": "Starting", "done": 0, "steps": 0, "message": "", "report": None, "number": None}


class Training:
    """The server's one training process. It goes on when the page that started it closes."""

    def __init__(self, service: Service) -> None:
        self.state = _state("idle")
        self._service = service
        self._task: asyncio.Task[None] | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._stopped = False

    def start(self) -> None:
        if self._task is None or self._task.done():
            self.state, self._stopped = _state("running"), False
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        await self._service.broadcast("training", self.state)
        state = self.state.copy()
        try:
            # -P keeps the server's working folder off the module path.
            command = (sys.executable, "-P", "-m", "rowsight.collecting.trainer", self._service.folder)
            process = self._process = await asyncio.create_subprocess_exec(
                *command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, limit=_LINE_BYTES
            )
            if self._stopped:
                self.close()
            assert process.stdout
            async for line in process.stdout:
                state |= orjson.loads(line)
                if state["phase"] == "running":
                    await self._announce(state)
            await process.wait()
        finally:
            if state["phase"] == "running":
                state["phase"] = "finished" if state["number"] else "idle" if self._stopped else "failed"
                state["message"] = _CUT_OFF if state["phase"] == "failed" else ""
            self._task = self._process = None
            await self._announce(state)

    async def _announce(self, state: TrainingState) -> None:
        self.state = state.copy()
        await self._service.broadcast("training", self.state)

    def close(self) -> None:
        self._stopped = True
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()


def _open_training(service: Service) -> closing[Training]:
    return closing(Training(service))


async def _models(context: Context, request: TrainingRequest) -> ModelList:
    service = context.service
    history, catalog, notice = await service.run(
        lambda: (service.models.history(), CatalogFile(service.folder).entry(), service.model_notice())
    )
    return {
        "active": history.active,
        "models": [cast(ModelEntry, model.model_dump()) for model in history.models],
        "notice": notice,
        "catalog": catalog,
        "training": service.resource(_open_training).state,
    }


async def _train(context: Context, request: TrainingRequest) -> None:
    context.service.resource(_open_training).start()


async def _stop_training(context: Context, request: TrainingRequest) -> None:
    context.service.resource(_open_training).close()


async def _use_model(context: Context, request: UseModelRequest) -> None:
    service, number = context.service, request.number
    await service.run(lambda: service.models.go_back() if number is None else service.models.activate(number))
    await service.broadcast("models_changed", None)


async def _set_catalog(context: Context, request: CatalogRequest) -> None:
    catalog = CatalogFile(context.service.folder)
    if request.name is None:
        await asyncio.to_thread(catalog.remove)
    else:
        try:
            content = base64.b64decode(context.payload, validate=True)
        except ValueError:
            raise ProtocolError("The catalogue was not sent in Base64.") from None
        await asyncio.to_thread(catalog.replace, request.name, content)
    await context.service.broadcast("models_changed", None)


FEATURE = Feature(
    calls={
        "models": _models,
        "train": _train,
        "stop_training": _stop_training,
        "use_model": _use_model,
        "set_catalog": _set_catalog,
    },
    events={"training": TrainingState, "models_changed": None},
)
