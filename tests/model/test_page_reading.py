"""The kind of page, and which of its blocks are main records, where the scores of single nodes mislead."""

from dataclasses import replace

import numpy as np
import pytest

from rowsight.features.describe import describe
from rowsight.inference import infer_labels
from rowsight.page.html import html_snapshot
from rowsight.page.tree import build_tree
from rowsight.priors.kind import likeliest_kind
from rowsight.reading import FIELDS, Clamps
from tests.model.wishes import MODEL

LABELS = MODEL.labels
NAME, PRICE = 0, 1
PRODUCT = '<main><h1>Steel kettle</h1><p><b class="now">$40.00</b> <i>Today</i></p><p>$65.00</p></main>'
BANNER = '<li class="promo"><div class="art"><img src="/b.jpg"><strong>Summer</strong><em>{}</em></div></li>'


def card(name, price="$9.00"):
    return f'<li class="card"><img class="photo" src="/{name}.jpg"><h2 class="name">{name}</h2><p>{price}</p></li>'


class Page:
    """Scores that rule out nearly everything, until a test speaks for it."""

    def __init__(self, before, cards, title="Shop", url="https://shop.example/a"):
        html = f"<title>{title}</title><body>{before}<ul>{''.join(cards)}</ul><p>The end</p>"
        self.description = describe(build_tree(html_snapshot(html, url)))
        self.tree = tree = self.description.nodes.tree
        self.scores = scores = np.full((len(self.description.nodes), LABELS.count), -60.0)
        scores[:, LABELS.holds] = scores[0, LABELS.kind][:2] = 0
        scores[0, LABELS.own_block] = 0
        (region,) = (node for node in range(len(tree)) if tree.snapshot.tag_name(tree.node[node]) == "ul")
        self.cards = tree.children(region)
        scores[region, LABELS.main_region] = scores[region, LABELS.related_region] = 0
        scores[self.cards, LABELS.record], scores[self.cards, LABELS.main_record] = 20, 5
        for node in self.cards:
            scores[node + 2, NAME] = 20
        scores[self.reading("$9.00"), PRICE] = 20

    def reading(self, text):
        return [node for node in range(len(self.tree)) if self.tree.text(node) == text]

    def offer(self, name, price):
        self.scores[self.reading("Steel kettle"), LABELS.own_field.start + NAME] = name
        self.scores[self.reading("$40.00"), LABELS.own_field.start + PRICE] = price
        return self

    @property
    def kind(self):
        return likeliest_kind(self.description, MODEL, self.scores)

    def main_names(self, clamps=None):
        decoded = infer_labels(self.description, MODEL, self.scores, clamps)
        return [self.tree.text(node) for node in decoded.nodes[decoded.is_main, NAME].tolist()]


@pytest.mark.parametrize(("name", "price", "kind"), [(14, 14, "detail"), (3, 25, "list"), (25, 3, "list")])
def test_suggestions_do_not_outvote_a_clear_offer(name, price, kind):
    assert Page(PRODUCT, map(card, "ABCDEFGHIJKL")).offer(name, price).kind == kind


@pytest.mark.parametrize(("lead", "kind"), [(50, "none"), (25, "list")])
def test_many_references_do_not_outvote_a_clear_verdict_of_no_records(lead, kind):
    page = Page("<h1>An essay</h1>", map(card, "ABCDEFGHIJKLMNOPQRST"))
    page.scores[0, LABELS.kind.stop - 1] = lead
    assert page.kind == kind


@pytest.mark.parametrize(("record", "kind"), [(-40, "detail"), (20, "list")])
def test_a_page_with_a_name_and_no_likely_record_is_no_list(record, kind):
    page = Page(PRODUCT, map(card, "AB")).offer(10, -10)
    page.scores[0, LABELS.kind.start] = 30
    page.scores[page.cards, LABELS.record], page.scores[:, PRICE] = record, -60
    assert page.kind == kind


@pytest.mark.parametrize(("price", "kind"), [(8, "detail"), (2, "none")])
def test_a_page_with_an_offer_has_a_record(price, kind):
    page = Page(PRODUCT, map(card, "AB")).offer(8, price)
    page.scores[page.cards, LABELS.record], page.scores[0, LABELS.kind.stop - 1] = -90, 10
    assert page.kind == kind


def test_the_offers_of_a_model_that_has_seen_few_sites_do_not_count():
    page = Page(PRODUCT, map(card, "ABCDEFGHIJKL")).offer(14, 14)
    small = replace(MODEL, header=MODEL.header.model_copy(update={"sites": 20}))
    assert likeliest_kind(page.description, small, page.scores) == "list"


def test_a_price_far_from_the_name_makes_no_offer():
    before = f"<h1>Steel kettle</h1>{'<p>Words</p>' * 80}<b>$40.00</b>"
    assert Page(before, map(card, "ABCDEFGHIJKL")).offer(14, 14).kind == "list"


@pytest.mark.parametrize(
    ("title", "path", "kind"),
    [
        ("Product comparison | Shop", "a", "list"),
        ("Сравнение товаров", "a", "list"),
        ("Shop", "shop-compare.html?ids=1,2", "list"),
        ("Compare prices | Steel kettle", "a", "detail"),
        ("Compare: Steel kettle", "a", "detail"),
        ("Steel kettle | Compare", "compare/steel-kettle", "detail"),
    ],
)
def test_a_comparison_is_not_the_page_of_one_product(title, path, kind):
    assert Page(PRODUCT, map(card, "AB"), title, f"https://shop.example/{path}").offer(20, 20).kind == kind


def test_a_comparison_without_records_is_a_product_s_page():
    page = Page(PRODUCT, map(card, "AB"), url="https://shop.example/steel-kettle/compare").offer(20, 20)
    page.scores[page.cards, LABELS.record] = -90
    assert page.kind == "detail"


def test_one_of_the_records_makes_no_offer():
    page = Page("<h1>Kettles</h1>", map(card, "ABCDEFGHIJKL"))
    page.scores[:, LABELS.own_field][:, :2] = page.scores[:, :2]
    assert page.kind == "list"


def test_a_regular_price_just_outside_the_likeliest_block_is_found():
    page = Page(PRODUCT, map(card, "AB")).offer(20, 20)
    (regular,) = page.reading("$65.00")
    page.scores[:, LABELS.own_block] = -60
    page.scores[page.reading("$40.00 Today"), LABELS.own_block] = 0
    page.scores[regular, LABELS.own_field.start + 2] = 10
    decoded = infer_labels(page.description, MODEL, page.scores)
    assert (decoded.nodes[0, 2], decoded.held[0, 2] > 0.5) == (regular, True)


def test_a_heading_is_preferred_as_the_page_s_own_name():
    page = Page(PRODUCT, map(card, "AB")).offer(20, 20)
    page.scores[page.reading("Today"), LABELS.own_field.start + NAME] = 22
    assert page.main_names() == ["Steel kettle"]


@pytest.mark.parametrize("call", ["Look", "Save up to $50"])
def test_a_banner_is_no_product_but_a_product_without_a_price_is(call):
    page = Page("", [*map(card, "ABC"), BANNER.format(call), card("D", "Ask us"), *map(card, "EF")])
    page.scores[page.reading("Save up to $50"), PRICE] = 20
    page.scores[page.cards, LABELS.main_record] = 50
    assert page.main_names() == list("ABCDEF")
    assert page.main_names(Clamps("list", page.cards)) == [*"ABC", "Summer", *"DEF"]


@pytest.mark.parametrize(
    "tile",
    [
        '<div class="gone"><img src="/d.jpg"><h2 class="name">D</h2><em>Ask</em><u>us</u></div>',
        '<div class="gone"><img src="/d.jpg"><strong>D</strong><em>Sold out</em></div>',
        '<li class="card"><img class="photo" src="/d.jpg"><h2 class="name plain">D</h2><p>Ask us</p></li>',
    ],
    ids=["named-alike", "sold-out", "built-alike"],
)
def test_an_unpriced_product_of_another_form_stays(tile):
    page = Page("", [*map(card, "ABC"), tile, *map(card, "EF")])
    page.scores[page.cards, LABELS.main_record] = 50
    assert page.main_names() == list("ABCDEF")


@pytest.mark.parametrize(("wrapper", "main"), [("carousel", "ABCDEF"), ("group", "ABCXYDEF")])
def test_a_carousel_amid_the_results_is_no_part_of_them(wrapper, main):
    inset = f'<li><div class="{wrapper}"><p>Sponsored</p><ol>{card("X")}{card("Y")}</ol></div></li>'
    page = Page("", [*map(card, "ABC"), inset, *map(card, "DEF")])
    page.scores[page.cards[3], LABELS.record] = -60
    for name in page.reading("X") + page.reading("Y"):
        page.scores[name, NAME] = page.scores[name - 2, LABELS.record] = 20
    page.scores[:, LABELS.main_record] = 50
    assert page.main_names() == list(main)


@pytest.mark.parametrize(("name", "is_kept"), [("Total:", False), ("Total care kit", True)])
def test_the_sum_under_an_order_form_is_no_record(name, is_kept):
    page = Page("", [*map(card, "ABC"), card(name)])
    page.scores[page.cards, LABELS.main_record] = 50
    assert page.main_names() == [*"ABC", *[name] * is_kept]


@pytest.mark.parametrize(
    ("place", "text", "is_kept"),
    [("<div>More{}</div>", "Ask us", False), ("<div>More{}</div>", "Sold out", True), ("{}", "Ask us", True)],
    ids=["apart", "sold-out", "among-them"],
)
def test_a_mere_text_apart_from_complete_cards_is_no_product(place, text, is_kept):
    names = list("ABCDEFGHIJ")
    page = Page("", [*map(card, names), place.format(card("Vouchers", text))])
    (name,) = page.reading("Vouchers")
    page.scores[page.cards[-1], LABELS.record] = -500
    page.scores[name, NAME] = page.scores[name - 2, LABELS.record] = 20
    page.scores[:, LABELS.main_record] = 50
    for node in page.cards[:-1]:
        page.scores[node + 1, [FIELDS.index("image"), FIELDS.index("link")]] = 20
    assert page.main_names() == names + ["Vouchers"] * is_kept
