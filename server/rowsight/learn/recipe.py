"""Training from a labelled folder: the examples, the folds by site, and the calibrated model."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import platformdirs

from rowsight.learn.calibration import calibrated
from rowsight.learn.corpus import CorpusPage, View, labelled_pages, read_corpus
from rowsight.learn.forests import with_forests
from rowsight.learn.metrics import score_page
from rowsight.learn.training import Example, Settings, blank_model, make_example, train
from rowsight.model.methods import Method
from rowsight.model.weights import Model, ensemble
from rowsight.reading import FIELDS

Progress = Callable[[str, int], Callable[[], None]]
"""Starts a stage with a name and a number of steps, and returns what to call after each."""

GENERATED = 400
MEMBERS = 3
_GENERATED_IN_EPOCH = 120
_CALIBRATION_FOLDS = 5


def no_progress(_stage: str, _steps: int) -> Callable[[], None]:
    return lambda: None


@dataclass(frozen=True)
class Recipe:
    method: Method = Method.DHMRF
    global_features: bool = True
    generated: int = GENERATED
    """How many generated pages join the real ones."""
    settings: Settings = field(default_factory=Settings)
    members: int = MEMBERS
    forests: bool = True


def slice_of(page: CorpusPage) -> str:
    gold = page.gold
    if gold.kind == "none":
        return "no records"
    if gold.object != "product":
        return "other lists"
    return "intertwined" if "intertwined" in gold.tags else f"{gold.kind} {'styled' if gold.styled else 'unstyled'}"


def assign_folds(pages: Sequence[CorpusPage], count: int) -> dict[str, int]:
    """Each group's fold. The largest groups are placed first, each where its slices are thinnest."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for page in pages:
        groups[page.group][slice_of(page)] += 1
    held: list[Counter[str]] = [Counter() for _ in range(count)]
    folds = {}
    for group, slices in sorted(groups.items(), key=lambda entry: (-entry[1].total(), entry[0])):
        crowding = [(sum(fold[name] * size for name, size in slices.items()), fold.total()) for fold in held]
        folds[group] = crowding.index(min(crowding))
        held[folds[group]] += slices
    return folds


def generated_pages(count: int) -> list[CorpusPage]:
    from rowsight.learn.generated import write_pages

    if not count:
        return []
    folder = platformdirs.user_cache_path("rowsight") / f"generated-{count}"
    folder.mkdir(parents=True, exist_ok=True)
    write_pages(folder, count, seed=0)
    return read_corpus(folder)


def examples_of(pages: list[CorpusPage], method: Method, progress: Progress = no_progress) -> list[list[Example]]:
    """Every view of every page."""
    step = progress("Reading pages", len(pages) * len(View))
    views = [[make_example(page, list(FIELDS), method) for page in labelled_pages(pages, view, step)] for view in View]
    return [list(page) for page in zip(*views, strict=True)]


def _real_and_generated(examples: list[list[Example]], recipe: Recipe) -> tuple[list[list[Example]], ...]:
    """The recipe's generated pages are the last of the examples."""
    return examples[: len(examples) - recipe.generated], examples[len(examples) - recipe.generated :]


def fit_member(examples: list[list[Example]], recipe: Recipe, seed: int, step: Callable[[], None]) -> Model:
    """One network."""
    settings = replace(recipe.settings, seed=seed)
    real, generated = _real_and_generated(examples, recipe)
    # Generated pages share their words, so only real sites decide the vocabulary.
    start = blank_model([views[0] for views in real], list(FIELDS), settings, recipe.method, recipe.global_features)
    # An epoch takes some of the generated pages, and twice the real ones that have no records, which are few.
    pools = min(len(generated), _GENERATED_IN_EPOCH)
    pages = real + [list(chain.from_iterable(generated[first::pools])) for first in range(pools)]
    pages += [views for views in real if views[0].kind == "none"]
    return train(start, pages, settings, progress=lambda _epoch, _loss: step())


def fit(examples: list[list[Example]], recipe: Recipe, progress: Progress = no_progress) -> Model:
    """A model from nothing."""
    step = progress("Training", recipe.members * recipe.settings.epochs + 1)
    model = ensemble([fit_member(examples, recipe, seed, step) for seed in range(recipe.members)])
    if recipe.forests:
        model = with_forests(model, *_real_and_generated(examples, recipe))
    step()
    return model


def fit_without(
    examples: list[list[Example]], folds: dict[str, int], fold: int, recipe: Recipe, progress: Progress
) -> Model:
    return fit([views for views in examples if folds.get(views[0].group) != fold], recipe, progress)


def train_on_corpus(pages: list[CorpusPage], recipe: Recipe, progress: Progress = no_progress) -> Model:
    """Trains twice: without a fifth of the sites, on which the confidences are calibrated, and then on all."""
    examples = examples_of(pages + generated_pages(recipe.generated), recipe.method, progress)
    folds = assign_folds(pages, _CALIBRATION_FOLDS)
    if len(folds) < _CALIBRATION_FOLDS:
        return fit(examples, recipe, progress)
    rehearsal = fit_without(examples, folds, 0, recipe, progress)
    held_out = [page for page in pages if folds[page.group] == 0]
    scores = [
        score_page(page, rehearsal) for view in (View.WIDE, View.NARROW) for page in labelled_pages(held_out, view)
    ]
    return calibrated(fit(examples, recipe, progress), scores)
