"""The words on their lines decide between amounts that the network takes for the price."""

import re

import pytest

from tests.model.wishes import described, kinds

HIGH, LOW = "<b>$65.00</b>", "<b>$40.00</b>"


@kinds
@pytest.mark.parametrize(
    ("markup", "favourite", "price", "regular"),
    [
        (f"{HIGH} <span>Up to {LOW} off on exchange</span>", "$40.00", 65, None),
        (f"{HIGH} <span>Now {LOW}</span>", "$65.00", 40, 65),
        (f"{HIGH} <span>You pay: {LOW}</span>", "$65.00", 40, 65),
        (f"{LOW} <i>Was:</i> {HIGH}", "$65.00", 40, 65),
        (f"{LOW} {HIGH} <i>Original price $65.00</i>", "$65.00", 40, 65),
        (f"{HIGH} {LOW}", "$65.00", 65, None),
        (f"<span>Regular price {LOW}</span> <span>Gift box {HIGH}</span>", "$40.00", 40, None),
        (f"<span>{LOW}<br><i>Shipping</i></span> {HIGH}", "$40.00", 40, None),
    ],
    ids=["saving", "now", "you-pay", "label", "twin", "no-words", "not-higher", "next-line"],
)
def test_the_words_on_a_line_decide(first_row, kind, markup, favourite, price, regular):
    wishes = {"price": {"$65.00": 8, "$40.00": 8, "Original price $65.00": 1, favourite: 12}}
    wishes["regular_price"] = {"$65.00": -9}
    row = first_row(described(kind, "Steel kettle", markup), kind, wishes)
    assert (row["price"], row["regular_price"]) == (price, regular)


@kinds
@pytest.mark.parametrize(
    ("own", "other", "lead"),
    [
        ("{} per m²", "Order a sample <b>$1.50</b>", 2),
        ("{} / case", "<b>$5.17</b> each", 2),
        ("{}", "Subscribe now <b>$32.70</b>", 2),
        ("{}", "<i>Refurbished</i><br><span>Now <b>$32.70</b></span>", 2),
        ("{}", "With instalments you pay <b>$15.50</b> today", 2),
        ("Retail price {}", "Used from <b>$31.00</b>", 2),
        ("Regular price {}", "<b>$31.00</b>", 8),
        ("{} <i>Versandkostenfrei</i>", "<b>$54.99</b>", 2),
        ("{} <i>Off season</i>", "<s>$54.99</s>", 2),
    ],
)
def test_a_price_does_not_give_way_to_another_offer(first_row, kind, own, other, lead):
    description = described(kind, "Steel kettle", f"<span>{own.format(LOW)}</span> <span>{other}</span>")
    row = first_row(description, kind, {"price": {"$40.00": 8 + lead, re.search(r"\$[\d.]+", other)[0]: 8}})
    assert (row["price"], row["regular_price"]) == (40, 54.99 if "<s>" in other else None)


@kinds
def test_an_amount_does_not_give_way_to_a_gap(first_row, kind):
    description = described(kind, "Steel kettle", f"<span>{LOW} per kg</span> {HIGH}")
    assert first_row(description, kind, {"price": {"$40.00": 3, "$65.00": -5}})["price"] == 40


@kinds
def test_twins_of_one_amount_agree(first_row, kind):
    description = described(kind, "Steel kettle", f"{LOW} <s>$65.00</s> <s>USD 65.00</s> <s>65.00 $</s>")
    wishes = {"price": {"$40.00": 20}, "regular_price": dict.fromkeys(["$65.00", "USD 65.00", "65.00 $"], 5)}
    assert first_row(description, kind, wishes)["regular_price"] == 65


@pytest.mark.parametrize(
    ("markup", "price"), [("<i>$</i>99<i>$</i>49<i>+</i>", 49), ("<i>99</i>$<sup>49</sup>", 99.49)]
)
def test_a_second_sign_opens_an_amount_unless_it_stands_for_the_point(first_row, markup, price):
    description = described("detail", "Steel kettle", markup)
    text = description.nodes.tree.text(description.nodes.tree.children(1)[2])
    assert first_row(description, "detail", {"price": {text: 20}})["price"] == price
