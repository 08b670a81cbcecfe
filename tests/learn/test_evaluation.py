"""Scores, calibration, and the commands that measure and explain a model."""

import json

import lxml.html
import numpy as np
import pytest
from typer.testing import CliRunner

from rowsight.cli.main import build_app
from rowsight.learn.calibration import calibrated, calibration_error
from rowsight.learn.corpus import View, labelled_pages, read_corpus
from rowsight.learn.generated import write_pages
from rowsight.learn.metrics import PageScore, Tally, score_page, summarise
from rowsight.learn.recipe import assign_folds
from rowsight.model.weights import load_model
from rowsight.resources import MODELS_DIR, SHIPPED_MODEL


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    (tmp_path / "pages").mkdir()
    write_pages(tmp_path / "pages", 6, seed=5)
    return tmp_path / "pages"


def run(name, *arguments):
    result = CliRunner().invoke(build_app([name]), [name, *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_figures_are_means_over_pages_with_intervals_over_sites():
    tallies = {"a": Tally(right=1, given=2, wanted=4), "b": Tally(right=90, given=90, wanted=90)}
    summary = summarise([PageScore(site, site, {}, {"name": tally}) for site, tally in tallies.items()], alpha=0.5)
    assert summary["name", "precision"] == (0.75, 0.5, 1)
    assert summary["name", "recall"].mean == 0.625
    assert summary["name", "F1"].mean == pytest.approx((1 / 3 + 1) / 2)
    assert summary["name", "Fα"].mean == pytest.approx((0.375 + 1) / 2)


def test_a_wrong_price_costs_one_block(tmp_path):
    write_pages(tmp_path, 20, seed=5)
    model, pages = load_model(), labelled_pages(read_corpus(tmp_path), View.HTML)
    page = next(
        page
        for page in pages
        if page.labels.kind == "list"
        and score_page(page, model).shares["clean pages"]
        and "price" in page.labels.records[0].fields
    )
    records = [record for record in page.labels.records if record.role == "main"]
    next(record for record in records if "price" in record.fields).fields["price"][0].amount += 1
    score = score_page(page, model)
    assert score.shares == {"block accuracy": (len(records) - 1) / len(records), "clean pages": 0}
    assert [mistake.field for mistake in score.mistakes].count("price") == 1


def test_calibration_brings_confidence_to_accuracy():
    pages = [PageScore("p", "s", {"kind": "list"}, cells=[("name", 0.99, number % 4 > 0)]) for number in range(400)]
    assert calibration_error(pages) == pytest.approx(0.24)
    slope, offset = calibrated(load_model(), pages).header.calibration["list.name"]
    assert 1 / (1 + np.exp(-slope * np.log(99) - offset)) == pytest.approx(0.75, abs=0.01)


def test_a_site_is_never_split_between_folds(folder):
    pages = read_corpus(folder)
    for number, page in enumerate(pages):
        page.gold.group = f"site-{number // 2}"
    assert sorted(assign_folds(pages, 3).values()) == [0, 1, 2]


def test_evaluate_prints_figures_and_draws_mistakes_as_text(folder, tmp_path):
    page = next(page for page in read_corpus(folder) if page.gold.kind == "list")
    next(record for record in page.gold.records if record.role == "main").fields["name"].text = "<b>Another name</b>"
    (folder / f"{page.name}.json").write_text(page.gold.model_dump_json(), "utf-8")
    output = run("evaluate", folder, "--report", tmp_path / "report.html", "--results", tmp_path / "results.json")
    assert all(words in output for words in ("all, 6 pages", "block accuracy", "average F1", "Fα", "Calibration error"))
    assert len(json.loads((tmp_path / "results.json").read_bytes())) == 6
    report = lxml.html.parse(tmp_path / "report.html")
    assert report.xpath("//td[. = '<b>Another name</b>']")
    assert report.xpath("//figure[img]/span[@class = 'wanted'][. = 'name']")


@pytest.mark.parametrize("method", ["dhmrf", "decoupled", "vertex"])
def test_a_method_is_cross_validated_with_its_own_training(folder, method, monkeypatch):
    monkeypatch.setattr("rowsight.learn.recipe.View", [View.HTML])
    options = ["--folds", 2, "--epochs", 2, "--members", 1, "--generated", 0, "--view", "html"]
    assert "all, 6 pages" in run("evaluate", folder, "--method", method, *options)


@pytest.mark.parametrize("source", [["--model", SHIPPED_MODEL], ["--folds", 2, "--epochs", 1, "--generated", 0]])
def test_the_networks_can_be_measured_without_the_forests(folder, source, monkeypatch):
    measured = []
    monkeypatch.setattr("rowsight.learn.recipe.View", [View.HTML])
    monkeypatch.setattr(
        "rowsight.cli.evaluate.score_page", lambda page, model: measured.append(model) or score_page(page, model)
    )
    run("evaluate", folder, "--no-forests", "--view", "html", "--members", 1, *source)
    assert [model.forests for model in measured] == [{}] * 6


def test_pages_that_differ_only_in_the_fragment_of_their_address_are_each_rendered(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    for name in ("kettles", "toasters"):
        head = f'<title>{name}</title><link rel="canonical" href="https://shop.example/#/{name}">'
        (tmp_path / f"{name}.html").write_text(f"{head}<p>{name}</p>")
        (tmp_path / f"{name}.json").write_text('{"kind": "none"}')
    assert [page.snapshot.title for page in labelled_pages(read_corpus(tmp_path), View.WIDE)] == ["kettles", "toasters"]


def test_the_bare_view_shows_what_the_style_sheets_hide(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    (tmp_path / "a.html").write_text("<style>nav { display: none }</style><nav>Menu</nav><p>Kettles</p>")
    (tmp_path / "a.json").write_text('{"kind": "none"}')
    (wide,), (bare,) = (labelled_pages(read_corpus(tmp_path), view) for view in (View.WIDE, View.BARE))
    assert ["Menu" in page.snapshot.strings for page in (wide, bare)] == [False, True]


def test_explain_shows_both_trees_with_probabilities():
    output = run("explain", MODELS_DIR.parent / "tests" / "pages" / "sale-after-struck" / "page.html", "--no-browser")
    vision, _, chosen = output.partition("Chosen tree")
    assert vision.startswith("Vision tree")
    assert "£24.00  price " in vision
    assert "main region" in chosen
    assert any("price " in line and line.rstrip().endswith("£24.00") for line in chosen.splitlines())
