"""`rowsight evaluate`."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import orjson
import typer
from rich import box
from rich.console import Console
from rich.table import Table

from rowsight.cli.training_options import Epochs, Generated, GlobalFeatures, Members, MethodOption, progress_bar
from rowsight.errors import RowsightError
from rowsight.export.files import atomic_file
from rowsight.learn.calibration import calibration_error
from rowsight.learn.corpus import CorpusPage, View, labelled_pages, read_corpus
from rowsight.learn.metrics import Estimate, PageScore, score_page, summarise
from rowsight.learn.recipe import (
    GENERATED,
    MEMBERS,
    Progress,
    Recipe,
    assign_folds,
    examples_of,
    fit_without,
    generated_pages,
    slice_of,
)
from rowsight.learn.report import write_report
from rowsight.learn.training import Settings
from rowsight.model.methods import Method
from rowsight.model.weights import Model, load_model
from rowsight.page_result import page_result
from rowsight.reading import FIELDS

_FIGURES = ("precision", "recall", "F1", "Fα")


def command(
    folder: Annotated[Path, typer.Argument(help="Saved pages, each with a gold file.")],
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="By default, the shipped model.")] = None,
    method: MethodOption = None,
    folds: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="Cross-validate: train for each of N folds by site.")
    ] = None,
    global_features: GlobalFeatures = True,
    forests: Annotated[bool, typer.Option(help="Let the boosted trees have their say beside the networks.")] = True,
    generated: Generated = GENERATED,
    epochs: Epochs = Settings.epochs,
    members: Members = MEMBERS,
    view: Annotated[
        View, typer.Option(help="1366 px; 950 px and scrolled; no style sheets; or no browser.")
    ] = View.WIDE,
    alpha: Annotated[
        float, typer.Option(min=0.01, help="Fα weighs recall this many times as much as precision.")
    ] = 0.5,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the mistakes on screenshots, as HTML.")
    ] = None,
    results: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the pages' results as JSON.")] = None,
) -> None:
    """Measure a model on labelled pages."""
    if folds and model:
        raise RowsightError("--folds trains its own models, so it cannot be used with --model.")
    if not folds and not global_features:
        raise RowsightError("Global features are switched off in training: add --folds, or train a model without them.")
    pages = read_corpus(folder)
    scored = []
    with progress_bar() as progress:
        if folds:
            settings = Settings(epochs=epochs)
            recipe = Recipe(method or Method.DHMRF, global_features, generated, settings, members, forests)
            parts = _cross_validation(pages, folds, recipe, progress)
        else:
            loaded = load_model(model) if forests else replace(load_model(model), forests={})
            parts = iter([(loaded.restricted(method) if method else loaded, pages)])
        for trained, part in parts:
            labelled = labelled_pages(part, view, progress("Reading pages", len(part)))
            scored += [
                (page, each.snapshot, score_page(each, trained)) for page, each in zip(part, labelled, strict=True)
            ]
    _show([(page, score) for page, _, score in scored], alpha)
    if results:
        with atomic_file(results) as file:
            file.write(
                orjson.dumps(
                    [page_result(score.extraction, source=str(page.path), server_ms=0) for page, _, score in scored]
                )
            )
    if report:
        asyncio.run(write_report(report, scored, view))


def _cross_validation(
    pages: list[CorpusPage], count: int, recipe: Recipe, progress: Progress
) -> Iterator[tuple[Model, list[CorpusPage]]]:
    folds = assign_folds(pages, count)
    if len(folds) < count:
        raise RowsightError(f"{count} folds need as many sites, and these pages are from {len(folds)}.")
    examples = examples_of(pages + generated_pages(recipe.generated), recipe.method, progress)
    for fold in range(count):
        yield (
            fit_without(examples, folds, fold, recipe, progress),
            [page for page in pages if folds[page.group] == fold],
        )


def _figure(estimate: Estimate | None, interval: bool = True) -> str:
    if estimate is None:
        return ""
    return f"{estimate.mean:.3f}" + (f" ({estimate.low:.2f}–{estimate.high:.2f})" if interval else "")


def _show(scored: list[tuple[CorpusPage, PageScore]], alpha: float) -> None:
    console = Console(highlight=False, soft_wrap=True)
    slices: dict[str, list[PageScore]] = {}
    for page, score in scored:
        slices.setdefault(slice_of(page), []).append(score)
    everything = [score for _, score in scored]
    for title, scores in [*sorted(slices.items()), ("all", everything)]:
        summary = summarise(scores, alpha)
        console.print(f"\n[bold]{title}[/bold], {len(scores)} pages")
        for (name, figure), estimate in summary.items():
            if name == "page":
                console.print(f"  {figure} {_figure(estimate)}")
        table = Table("", *_FIGURES, box=box.SIMPLE_HEAD, show_edge=False)
        for name in ("record", *FIELDS):
            if (name, "F1") in summary:
                table.add_row(name, *(_figure(summary.get((name, figure)), figure == "F1") for figure in _FIGURES))
        if table.rows:
            console.print(table)
    console.print(
        f"\nCalibration error {calibration_error(everything):.3f}. Means over pages, with 95% intervals over sites."
    )
