"""The boosted trees, and their part in reading a page and in training on."""

from dataclasses import replace

import numpy as np
import pytest

from rowsight.features.describe import describe
from rowsight.learn.boosting import Choice, Size, boost
from rowsight.learn.forests import with_forests
from rowsight.learn.growth import with_fields, with_words
from rowsight.learn.labels import FieldLabel, PageLabels, RecordLabel
from rowsight.learn.shipped_pages import PageSet
from rowsight.learn.training import make_example
from rowsight.learn.update import Options, update_model
from rowsight.model.forest import Forest
from rowsight.model.graph import KINDS
from rowsight.model.second_opinion import JUDGED_FIELDS, judge_fields
from rowsight.model.weights import load_model
from rowsight.page.html import html_snapshot
from rowsight.page.tree import build_tree
from rowsight.pipeline import extract, read_page
from rowsight.reading import FIELDS, Clamps
from rowsight.result import plain_table
from tests.learn.shops import cards, page, product

MODEL = load_model()
SMALL = Size(trees=60, depth=3, tests=16)


def stump(feature, below, above, threshold=0.5):
    column = np.array([[MODEL.header.features.index(feature)]])
    return Forest(0 * column, column, np.float32([[threshold]]), np.float32([[below, above]]))


def random_forest(rng, features):
    shape = (5, 7)
    threshold, value = rng.normal(size=shape).astype(np.float32), rng.normal(size=(5, 8)).astype(np.float32)
    return Forest(rng.integers(2, size=shape), rng.integers(features, size=shape), threshold, value)


def test_a_score_is_the_sum_of_the_leaves_that_a_case_reaches():
    rng = np.random.default_rng(0)
    forest, cases = random_forest(rng, 4), rng.normal(size=(20, 2, 4))

    def walk(case, tree):
        fork = 0
        while fork < 7:
            holds = case[forest.view[tree, fork], forest.feature[tree, fork]] > forest.threshold[tree, fork]
            fork = 2 * fork + (2 if holds else 1)
        return forest.value[tree, fork - 7]

    expected = [sum(walk(case, tree) for tree in range(5)) for case in cases]
    np.testing.assert_allclose(forest.score(cases), expected, atol=1e-5)


def test_a_forest_follows_moved_features_and_takes_a_lost_one_for_zero():
    rng = np.random.default_rng(1)
    forest, cases = random_forest(rng, 4), rng.normal(size=(50, 2, 4))
    moved = forest.renumbered(np.array([2, -1, 0, 1]))
    assert moved.fits(2, 3)
    np.testing.assert_equal(moved.score(cases[..., [2, 3, 0]]), forest.score(cases * [1, 0, 1, 1]))


def test_boosting_learns_a_rule_over_two_views_and_when_no_case_is_right():
    rng = np.random.default_rng(2)

    def choice():
        cases = (rng.random((5, 2, 6)) < 0.4).astype(np.float32)
        return Choice(cases, (cases[:, 0, 3] == 1) & (cases[:, 1, 1] == 0), 1.0)

    forest = boost([choice() for _ in range(300)], SMALL)
    for cases, right, _ in (choice() for _ in range(100)):
        scores = forest.score(cases)
        assert right[scores.argmax()] == right.any() == (scores.max() > 0)


@pytest.mark.parametrize(
    ("values", "right"), [([0, 1], [False, False]), ([0, 1], [True, True]), ([1, 1], [True, False])]
)
def test_nothing_to_tell_apart_gives_no_forest(values, right):
    assert boost([Choice(np.float32(values).reshape(2, 1, 1), np.array(right), 1.0)], SMALL) is None


def test_forests_leave_global_features_alone_where_those_are_off():
    examples = [[make_example(page, list(FIELDS))] for page in PageSet.REHEARSAL.load()[:12]]
    local = replace(MODEL, header=MODEL.header.model_copy(update={"global_features": False}))
    forests = with_forests(local, examples, []).forests
    assert {"name", "price", "list", "detail"} <= forests.keys()
    used = {MODEL.header.features[column] for forest in forests.values() for column in forest.feature.flat}
    assert not any(name.startswith("global.") for name in used)


def test_the_shipped_model_keeps_its_forests_as_it_grows():
    grown = with_words(with_fields(MODEL, ["mileage"]), np.array([12345]))
    assert grown.for_features([*MODEL.header.features, "pattern.mileage"]).forests.keys() == {*JUDGED_FIELDS, *KINDS}


KETTLE = html_snapshot(
    """<title>Steel kettle</title><main><img src="/kettle.jpg" alt=""><div><h1>Steel kettle</h1><h2>Whistler 2</h2>
    <p class="price">$40.00</p><button>Add to cart</button></div></main><p>The end</p>""",
    "https://shop.example/product/steel-kettle",
)
FOR_SUBTITLE = replace(MODEL, forests={"name": stump("tag.h2", -8, 60)})


def test_a_forest_has_a_say_in_a_pages_own_field():
    names = [plain_table(extract(KETTLE, model)["tables"][0])["rows"][0]["name"] for model in (MODEL, FOR_SUBTITLE)]
    assert names == ["Steel kettle", "Whistler 2"]


def test_a_product_without_a_picture_does_not_get_a_suggestions():
    found = page(
        1,
        "Oak chair",
        "",
        f"""<div class=product><h1>Oak chair</h1><span class=price>$49.00</span>
        <button>Add to cart</button></div><h2>You may also like</h2>{cards(map(product, range(4)))}""",
    )
    row = plain_table(extract(found.snapshot, MODEL)["tables"][0])["rows"][0]
    assert (row["name"], row["price"], row.get("image")) == ("Oak chair", 49, None)


def test_a_correction_outweighs_a_forest():
    tree = build_tree(KETTLE)
    heading = int(describe(tree).feature("tag.h1").argmax())
    reading = read_page(tree, FOR_SUBTITLE, Clamps("detail", [], fields={"name": [heading]}))
    assert reading.regions[0].records[0].fields["name"].node == heading


@pytest.mark.parametrize("kind", ["list", "detail"])
def test_the_forests_have_a_say_in_the_kind_of_page(kind):
    cards = "".join(f'<li><a href="/p/{n}"><img src="/{n}.jpg">Cup {n}</a> <b>${n}.50</b></li>' for n in range(3, 8))
    page = html_snapshot(
        f'<main><h1>Steel kettle</h1><img src="/k.jpg"><p>$40.00</p><button>Add to cart</button></main><ul>{cards}</ul>'
    )
    forests = {each: stump("tag.h1", *[100 * (each == kind)] * 2) for each in KINDS}
    assert extract(page, replace(MODEL, forests=forests))["kind"] == kind


def test_training_on_a_users_pages_outvotes_the_forests(monkeypatch):
    def with_drawing(seed):
        item = product(seed)
        body = f"""<div class=product><div class=gallery><img src=/photos/{seed}.jpg width=600 height=600></div>
            <div class=info><h1>{item["name"]}</h1><span class=price>${item["price"]}</span><button>Add to cart</button>
            <div class=drawing><img src=/drawings/{seed}.png></div></div></div>"""
        found = page(seed, item["name"], "", body)
        drawing = FieldLabel(node=-1, urls=[f"https://shop{seed}.example/drawings/{seed}.png"])
        found.labels = PageLabels(kind="detail", records=[RecordLabel(fields={"image": [drawing]})], complete=["image"])
        return found

    def image(model):
        return plain_table(extract(with_drawing(50).snapshot, model)["tables"][0])["rows"][0]["image"]

    def judge(*arguments):
        loudness.add(arguments[-1])
        judge_fields(*arguments)

    loudness = set()
    monkeypatch.setattr("rowsight.learn.training.judge_fields", judge)
    options = Options(gated=False, epochs=40, rehearsal=lambda: [])
    assert image(MODEL).endswith("/photos/50.jpg")
    assert image(update_model([*map(with_drawing, range(8))], MODEL, options).model).endswith("/drawings/50.png")
    assert loudness == {1 / 0.45}, "less than half of what is learned is kept, and that must be enough"
