"""Training on a user's pages, from the active model or from nothing, and the verdict on the result."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from rowsight.errors import RowsightError
from rowsight.learn import gate
from rowsight.learn.bootstrap import Source, bootstrap
from rowsight.learn.catalog import read_catalog
from rowsight.learn.growth import with_fields, with_words
from rowsight.learn.labels import LabelledPage
from rowsight.learn.lessons import Lesson, by_page, for_beginners, lesson_of, own_attributes, weak_lesson
from rowsight.learn.pages import UserPage
from rowsight.learn.recipe import MEMBERS, Progress, no_progress
from rowsight.learn.shipped_pages import PageSet
from rowsight.learn.training import Example, Settings, blank_model, common_words, train
from rowsight.learn.verdict import Comparison, Report
from rowsight.learn.weak import KnownProducts
from rowsight.model.methods import Method
from rowsight.model.network import Parameters
from rowsight.model.weights import Header, Model, ensemble
from rowsight.reading import FIELDS

MAX_WEAK_SNAPSHOTS = 500
"""Bounds the memory. Confirmed pages are always used."""

_WARM_RATE = 0.002
_WARM_DECAY = 3.0
# (fewest, most) epochs, and the number of steps that is aimed at between them.
_WARM_EPOCHS, _WARM_STEPS = (3, 20), 800
# A new field starts from nothing.
_NEW_FIELD_FACTOR = 3
_MIN_REHEARSED = 40
_SCRATCH_EPOCHS, _SCRATCH_STEPS = (15, 40), 2200
_SCRATCH_RATE = 0.005
_WORD_SITES = 3
# Shares of the way from the active model to the trained one. A shorter way keeps more of what was known, and
# stopping short does better on unseen sites. A new field needs the whole way. The long ways come last: one doubtful
# cell on a check page can fail all the short ones, before the gains on others show.
_STOPS, _NEW_FIELD_STOPS = (0.45, 0.3, 0.15, 0.7, 1.0), (1.0, 0.8, 0.6)
# Nearly every product has these, whether or not a fact was found for them.
_ALWAYS_THERE = ("name", "price", "image", "description")


@dataclass(frozen=True)
class Options:
    weak: bool = False
    """Also learn from pages without labels, through their markup and the catalogue."""
    from_scratch: bool = False
    catalog: Path | None = None
    method: Method | None = None
    """By default, the active model's."""
    epochs: int | None = None
    """By default, as many as suit the number of pages."""
    members: int = MEMBERS
    """The networks of a model from scratch."""
    gated: bool = True
    """Hold pages back and compare. Without that, all pages are trained on and nothing is accepted."""
    rehearsal: Callable[[], list[LabelledPage]] = PageSet.REHEARSAL.load
    """Gives the pages that keep a warm start from forgetting."""


@dataclass
class Outcome:
    model: Model
    report: Report


def update_model(
    pages: Iterable[UserPage], active: Model, options: Options, progress: Progress = no_progress
) -> Outcome:
    with threadpool_limits(1):
        lessons, report = _read(pages, options, progress)
        held = _held_back(lessons) if options.gated else set()
        models = _fit([each for each in lessons if each.page.name not in held], active, options, progress)
        header = models[0].header
        report.new_fields = [name for name in header.fields if name not in (*active.header.fields, *FIELDS)]
        report.patterns = header.patterns
        if not options.gated:
            return Outcome(models[0], report)
        return _judge(active, models, [each.page for each in lessons if each.page.name in held], report, progress)


def _read(pages: Iterable[UserPage], options: Options, progress: Progress) -> tuple[list[Lesson], Report]:
    catalog = KnownProducts(read_catalog(options.catalog) if options.catalog else [])
    step = progress("Reading pages", len(pages) if isinstance(pages, list) else 0)
    names: set[str] = set()
    labelled: list[Lesson] = []
    weak: list[Lesson] = []
    for page in pages:
        names.add(page.name)
        if page.labels:
            labelled.append(lesson_of(LabelledPage(page.name, page.group, page.snapshot, page.labels)))
        elif options.weak and len(weak) < MAX_WEAK_SNAPSHOTS and (lesson := weak_lesson(page, catalog)):
            weak.append(lesson)
        step()
    if not labelled and not weak:
        raise RowsightError(
            "No page shows a product that its markup or the catalogue states. Confirm some pages, or collect more."
            if options.weak
            else "No page has labels. Confirm or correct some pages, or learn from the pages' markup with --weak."
        )
    labelled_pages, weak_pages = (len({each.page.name for each in part}) for part in (labelled, weak))
    return labelled + weak, Report(
        accepted=False,
        verdict="The new model was not compared with the active one.",
        labelled_pages=labelled_pages,
        weak_pages=weak_pages,
        unused_pages=len(names) - labelled_pages - weak_pages,
    )


def _held_back(lessons: list[Lesson]) -> set[str]:
    """Confirmed pages are the better judges, so some of them are always among these."""
    pages = [each.page for each in lessons]
    confirmed = [each.page for each in lessons if not each.weak]
    sites = {page.group for page in confirmed}
    held = gate.hold_back(confirmed) | gate.hold_back([page for page in pages if page.group not in sites])
    closed = sites - {page.group for page in confirmed if page.name not in held}
    held |= {page.name for page in pages if page.group in closed}
    if not (held := held or gate.hold_back(pages)):
        raise RowsightError("Training needs two usable pages or more, since one is held back to check the new model.")
    return held


def _epochs(pages: int, bounds: tuple[int, int], steps: int) -> int:
    return int(np.clip(steps // pages, *bounds))


def _plan(lessons: list[Lesson], active: Model, options: Options) -> Header:
    """The new model's fields, method and patterns."""
    header = Header(fields=list(FIELDS), features=[]) if options.from_scratch else active.header
    fields = header.fields + own_attributes(lessons, header.fields)
    one_view = {each.page.name: each for each in reversed(lessons)}.values()
    sources = [Source(each.page.group, each.description.nodes.tree, each.page.labels, each.weak) for each in one_view]
    found = bootstrap(sources, fields)
    patterns = {
        name: list(dict.fromkeys(wordings))
        for name in fields
        if (wordings := header.patterns.get(name, []) + found.get(name, []))
    }
    return header.model_copy(update={"fields": fields, "method": options.method or header.method, "patterns": patterns})


def _rehearsal(header: Header, lessons: list[Lesson], pages: list[LabelledPage], count: int) -> list[list[Example]]:
    """About `count` pools of our own pages, from each of which an epoch draws one.

    Rare kinds of page are the first to be forgotten, so they get more than their share.
    """
    taught = [name for name in own_attributes(lessons, list(FIELDS)) if name in header.fields]
    pools = defaultdict(list)
    for page in pages:
        records = page.labels.records
        # Our products also show where a user's attributes are not.
        absent = taught if any("price" in record.fields for record in records) else ()
        pools[page.labels.kind, bool(records)].append(lesson_of(page).example(header, absent))
    total = sum(len(pool) ** 0.5 for pool in pools.values())
    return [pool for pool in pools.values() for _ in range(round(count * len(pool) ** 0.5 / total))]


def _with_header(model: Model, header: Header) -> Model:
    return replace(model, header=header.model_copy(update={"features": model.header.features}))


def _from_nothing(lessons: list[Lesson], header: Header, options: Options, progress: Progress) -> Model:
    # A model that never saw a field missing would always guess one.
    absent = [name for name in header.fields if name not in _ALWAYS_THERE]
    lessons = [view for each in lessons for view in (for_beginners(each) if each.weak else [each])]
    pages = by_page(each.example(header, absent if each.weak else ()) for each in lessons)
    seen = np.any([example.observation.features.any(axis=0) for views in pages for example in views], axis=0)
    epochs = options.epochs or _epochs(len(pages), _SCRATCH_EPOCHS, _SCRATCH_STEPS)
    min_groups = min(Settings.min_groups, len({each.page.group for each in lessons}))
    step, members = progress("Training", epochs * options.members), []
    for seed in range(options.members):
        settings = Settings(epochs=epochs, rate=_SCRATCH_RATE, min_groups=min_groups, seed=seed)
        start = blank_model([views[0] for views in pages], header.fields, settings, header.method)
        # What no page shows, as markup in weak training, must not keep its random weights.
        start.parameters["input"][~seen] = 0
        members.append(train(_with_header(start, header), pages, settings, progress=lambda *_: step()))
    return ensemble(members)


def _from_active(
    lessons: list[Lesson], header: Header, active: Model, options: Options, progress: Progress
) -> list[Model]:
    """Stops on the way from the active model to the trained one, in the order to try them."""
    # The active model may know of records that no fact points to.
    pages = by_page(each.example(header, partial=each.weak) for each in lessons)
    first, added = [views[0] for views in pages], header.fields[len(active.header.fields) :]
    epochs = options.epochs or _epochs(len(pages), _WARM_EPOCHS, _WARM_STEPS) * (_NEW_FIELD_FACTOR if added else 1)
    start = with_words(with_fields(active, added), common_words(first, _WORD_SITES)).for_features(first[0].features)
    pages += _rehearsal(header, lessons, options.rehearsal(), max(len(pages), _MIN_REHEARSED))
    stops, step = _NEW_FIELD_STOPS if added else _STOPS, progress("Training", epochs)
    # The forests keep all their weight at a stop, so a part of what the network learns must be enough to outvote them.
    settings = Settings(epochs=epochs, rate=_WARM_RATE, decay=_WARM_DECAY, forest_loudness=1 / stops[0])
    end = train(_with_header(start, header), pages, settings, anchored=True, progress=lambda *_: step())
    return [_between(start, end, share) for share in stops]


def _fit(lessons: list[Lesson], active: Model, options: Options, progress: Progress) -> list[Model]:
    """The models to choose from, the likeliest first. They have one header."""
    header = _plan(lessons, active, options)
    if options.from_scratch:
        return [_from_nothing(lessons, header, options, progress)]
    return _from_active(lessons, header, active, options, progress)


def _between(start: Model, end: Model, share: float) -> Model:
    moved: Parameters = {
        name: values + share * (end.parameters[name] - values) for name, values in start.parameters.items()
    }
    return replace(end, parameters=moved)


def _judge(before: Model, models: list[Model], held: list[LabelledPage], report: Report, progress: Progress) -> Outcome:
    """The first of the models that is no worse; or else the last, refused."""
    sets = {"Your held-back pages": held, "Rowsight's check pages": PageSet.CHECK.load()}
    step = progress("Checking", len(models) + 1)
    fields = before.header.fields + report.new_fields
    figures = {name: gate.accuracy(pages, before, fields) for name, pages in sets.items()}
    step()
    for model in models:
        report.comparisons = [
            Comparison(
                name=name,
                pages=len({page.name for page in pages}),
                before=figures[name],
                after=gate.accuracy(pages, model, fields),
            )
            for name, pages in sets.items()
        ]
        report.accepted, report.verdict = gate.verdict(report.comparisons)
        step()
        if report.accepted:
            break
    return Outcome(model, report)
