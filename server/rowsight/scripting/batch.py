"""`extract` and `extract_many`. The model is imported only where pages are read, which may be in workers."""

import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from rowsight.errors import RowsightError
from rowsight.page.find_browser import BrowserError
from rowsight.page.window import WIDTH
from rowsight.process import tune_process
from rowsight.scripting.results import Failure, Result
from rowsight.scripting.settings import Settings
from rowsight.scripting.sources import Page, Source, as_page, name_of

if TYPE_CHECKING:
    from rowsight.scripting.extractor import Extractor

# Enough pages under way that one slow page does not leave the other workers idle, and few enough to keep memory flat.
_AHEAD_PER_JOB = 16


class Choices(TypedDict, total=False):
    browser: bool | None
    width: int
    model: str | os.PathLike[str] | None
    method: str | None
    data_dir: str | os.PathLike[str] | None


def extract(source: Source, *, url: str = "", **choices: Unpack[Choices]) -> Result:
    """The records of one page: a web address, a file, a snapshot, or HTML that came from `url`."""
    return extractor_for(_settings(**choices)).read(as_page(source, url))


def extract_many(
    sources: Iterable[Source], *, jobs: int = 1, executor: Executor | None = None, **choices: Unpack[Choices]
) -> Iterator[Result | Failure]:
    """An outcome for each source, in their order, as soon as it is known. One bad page does not stop the others.

    With an `executor`, which is left open, set `jobs` to the number of its workers.
    """
    if isinstance(sources, str | bytes):
        raise TypeError("`sources` must be a list or another iterable of pages. For one page, call `extract`.")
    return read_pages(map(as_page, sources), _settings(**choices), jobs, executor)


def _settings(
    browser: bool | None = None,
    width: int = WIDTH,
    model: str | os.PathLike[str] | None = None,
    method: str | None = None,
    data_dir: str | os.PathLike[str] | None = None,
) -> Settings:
    return Settings(browser, width, Path(model) if model else None, method, Path(data_dir) if data_dir else None)


def extractor_for(settings: Settings) -> Extractor:
    """The model is loaded once in each process, and again when its file or the user's active model has changed."""
    from rowsight.store.models import active_model_path

    folder = _data_folder(settings.data_dir)
    model = settings.model or (folder and active_model_path(folder))
    version = model and model.is_file() and model.stat().st_mtime_ns
    return _extractor(replace(settings, model=model, data_dir=folder), version)


def _data_folder(data_dir: Path | None) -> Path | None:
    from rowsight.store.folder import FolderError, data_folder

    try:
        return data_folder(data_dir)
    except FolderError:
        if data_dir:
            raise
        # A service's account may have no home, and so it has neither a model nor lessons of its own.
        return None


@lru_cache(maxsize=4)
def _extractor(settings: Settings, _model_version: object) -> Extractor:
    from rowsight.scripting.extractor import Extractor

    return Extractor(settings)


def read_pages(
    pages: Iterable[Page], settings: Settings, jobs: int = 1, executor: Executor | None = None
) -> Iterator[Result | Failure]:
    if executor is not None:
        yield from _in_order(pages, settings, executor, _AHEAD_PER_JOB * max(jobs, 1))
    elif jobs > 1:
        with _workers(settings, jobs) as workers:
            yield from _in_order(pages, settings, workers, _AHEAD_PER_JOB * jobs)
    else:
        yield from (_attempt(page, settings) for page in pages)


def _workers(settings: Settings, jobs: int) -> Executor:
    """Chromium renders in processes of its own, so threads that share one browser are enough to keep it busy."""
    if settings.browser is not False:
        return ThreadPoolExecutor(jobs)
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker)


def _start_worker() -> None:
    # Ctrl+C is the parent's to handle, and each worker gets one core.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune_process()


def _in_order(pages: Iterable[Page], settings: Settings, executor: Executor, ahead: int) -> Iterator[Result | Failure]:
    waiting: deque[Future[Result | Failure]] = deque()
    try:
        for page in pages:
            waiting.append(executor.submit(_attempt, page, settings))
            while waiting and (len(waiting) >= ahead or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor as error:
        raise RowsightError("A worker ended abruptly, perhaps for lack of memory. Try fewer jobs.") from error
    finally:
        for future in waiting:
            future.cancel()


def _attempt(page: Page, settings: Settings) -> Result | Failure:
    """A bad model or a missing browser would fail every page, so those faults end the batch."""
    extractor = extractor_for(settings)
    try:
        return extractor.read(page)
    except BrowserError:
        raise
    except RowsightError as error:
        return Failure(name_of(page), str(error))
    except Exception as error:
        return Failure(name_of(page), f"Rowsight failed on this page, which is a bug: {error!r}")
