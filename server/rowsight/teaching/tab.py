"""Teaching in one tab: its latest page, the lesson in use there, and the way back."""

import secrets
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypedDict

from rowsight.result import Extraction
from rowsight.store.templates import Templates, site_key
from rowsight.teaching.applying import Outcome, untaught
from rowsight.teaching.corrections import Correction, CorrectionError, correct, lesson_of
from rowsight.teaching.layout import ColumnChange, changed, hidden_names
from rowsight.teaching.lesson import Layout, Lesson
from rowsight.teaching.page import Page
from rowsight.teaching.recall import Recalled, recall, shown
from rowsight.teaching.remembered import read_remembering

_MAX_STEPS = 100


class Teaching(TypedDict):
    state: Literal["untaught", "in use", "unfit"]
    can_undo: bool
    hidden: list[str]
    sorted_by: str | None
    descending: bool


class TaughtExtraction(Extraction):
    teaching: Teaching


class Step(NamedTuple):
    """What was stored under a key before a change."""

    key: int
    lesson: Lesson | None


@dataclass(frozen=True)
class TaughtTab:
    """A change gives a new one, and touches no disk: `save` does that, once the table is on its way."""

    page: Page
    recalled: Recalled
    stored: Lesson | None = None
    """What belongs under the recalled key, whether or not it fits the page."""
    steps: tuple[Step, ...] = ()
    unsaved: int | None = None
    """The key whose lesson has changed."""

    @classmethod
    def read(cls, page: Page, templates: Templates, before: TaughtTab | None = None) -> TaughtTab:
        """Changes can still be undone after the page was read again, or on the next page of its template."""
        recalled, url = read_remembering(page, templates), page.snapshot.url
        stored = None if recalled.key is None else templates.lessons(url).get(recalled.key)
        if not before or site_key(before.page.snapshot.url) != site_key(url):
            return cls(page, recalled, stored)
        goes_on = before.recalled.key == recalled.key or (before.page.snapshot.url == url and not before.stored)
        return cls(page, recalled, stored, before.steps if goes_on else ())

    def corrected(self, correction: Correction) -> TaughtTab:
        outcome = correct(self.page, self.recalled.outcome, correction)
        return self._then(outcome)

    def rearranged(self, change: ColumnChange) -> TaughtTab:
        outcome = self.recalled.outcome
        if not outcome.rows:
            raise CorrectionError("This page has no main table.")
        lesson = lesson_of(self.page, outcome)
        lesson = lesson.model_copy(update={"layout": changed(lesson.layout, outcome.extraction, change)})
        return self._then(replace(outcome, lesson=lesson))

    def forgotten(self) -> TaughtTab:
        return self._then(untaught(self.page)) if self.stored else self

    def undone(self) -> TaughtTab:
        if not self.steps:
            return self
        key, lesson = self.steps[-1]
        return TaughtTab(self.page, recall(self.page, {key: lesson} if lesson else {}), lesson, self.steps[:-1], key)

    def _then(self, outcome: Outcome) -> TaughtTab:
        lesson, key = outcome.lesson, self.recalled.key
        # A lesson that does not fit here may still fit other pages, so a new one does not take its place.
        if key is None or (lesson and not self.recalled.outcome.lesson):
            step = Step(secrets.randbits(62), None)
        else:
            step = Step(key, self.stored)
        steps = (*self.steps, step)[-_MAX_STEPS:]
        return TaughtTab(self.page, Recalled(outcome, step.key if lesson else None), lesson, steps, step.key)

    def save(self, templates: Templates) -> None:
        if self.unsaved is not None:
            templates.keep(self.page.snapshot.url, self.unsaved, self.stored)

    def shown(self) -> TaughtExtraction:
        outcome = self.recalled.outcome
        layout = outcome.lesson.layout if outcome.lesson else Layout()
        sorting = layout.sorting
        teaching = Teaching(
            state="in use" if outcome.lesson else "unfit" if self.stored else "untaught",
            can_undo=bool(self.steps),
            hidden=hidden_names(layout, outcome.extraction) if layout.hidden else [],
            sorted_by=layout.names.get(sorting.column, sorting.column) if sorting else None,
            descending=bool(sorting and sorting.descending),
        )
        return {**shown(self.recalled), "teaching": teaching}
