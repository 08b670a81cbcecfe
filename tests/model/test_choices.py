"""How a record chooses its fields where the scores of single nodes mislead."""

import pytest

from rowsight.features.describe import describe
from rowsight.features.lines import line_pieces
from rowsight.page.html import html_snapshot
from rowsight.page.tree import build_tree
from tests.model.wishes import described, kinds, numbered


@kinds
@pytest.mark.parametrize(
    ("price", "regular"),
    [
        ({"$65.00": 21, "$40.00": 20}, {"$65.00": 20}),
        ({"$40.00": 20}, {"$40.00": 21, "$65.00": 20}),
        ({"$65.00": 20.2, "$40.00": 20}, {"$40.00": 20.2, "$65.00": 20}),
    ],
    ids=["both-the-higher", "both-the-lower", "narrowly-swapped"],
)
def test_the_price_lies_under_the_regular_price(first_row, kind, price, regular):
    description = described(kind, "Steel kettle", "<span>$65.00</span> <span>$40.00</span>")
    row = first_row(description, kind, {"price": price, "regular_price": regular})
    assert (row["price"], row["regular_price"]) == (40, 65)


@pytest.mark.parametrize(
    ("markup", "amounts"),
    [
        ("<b>£2.40</b> <s>£2.90</s>", [2.4, 2.9]),
        ("<b>85p</b> <s>£1.10</s>", [0.85, 1.1]),
        ("<b>$2<sup>49</sup></b> <s>$2.5</s>", [2.49, 2.5]),
        ("<b>1.299,50 €</b> <s>1.300 €</s> <i>10%</i>", [1299.5, 1300]),
        ("<b>40 €</b> <s>55 €</s>", [40, 55]),
        ("<b>$40</b> <i>16 GB</i>", [40]),
        ("<b>$40</b> <i>720p</i> <i>24p</i>", [40]),
    ],
)
def test_prices_are_compared_to_the_cent(markup, amounts):
    shown = described("detail", "Steel kettle", markup).amounts[1].tolist()
    assert list(dict.fromkeys(amount for amount in shown if amount > 0)) == amounts


@kinds
def test_a_taught_price_stands_against_the_regular_price(first_row, kind):
    description = described(kind, "Steel kettle", "<span>$65.00</span> <span>$40.00</span>")
    wishes = {"price": {"$40.00": 20}, "regular_price": {"$65.00": 30}}
    row = first_row(description, kind, wishes, taught={"price": "$65.00"})
    assert (row["price"], row["regular_price"]) == (65, None)


@pytest.mark.parametrize(("text", "regular"), [("Was $65.00", 65), ("$65.00", None)])
def test_a_former_prices_wording_settles_a_doubt(first_row, text, regular):
    description = described("detail", "Steel kettle", f"<span>{text}</span> <span>$40.00</span>")
    row = first_row(description, "detail", {"price": {"$40.00": 20}, "regular_price": {text: -3}})
    assert (row["price"], row["regular_price"]) == (40, regular)


@kinds
@pytest.mark.parametrize(("name", "price"), [("text-strikethrough", 40), ("amount", 65)])
def test_a_class_marks_a_former_price_that_has_no_line(first_row, kind, name, price):
    description = described(kind, "Steel kettle", f'<span>$40.00</span> <span class="{name}">$65.00</span>')
    row = first_row(description, kind, {"price": {"$40.00": 11, "$65.00": 13}, "regular_price": {}})
    assert row["price"] == price


@pytest.mark.parametrize(("markup", "regular"), [("<i>1,537</i>", None), ("<s>1,537</s>", 1537)])
def test_a_bare_number_is_a_regular_price_only_if_struck_out(first_row, markup, regular):
    description = described("list", "Steel kettle", f"{markup} <span>$26.99</span>")
    row = first_row(description, "list", {"price": {"$26.99": 20}, "regular_price": {"1,537": 20}})
    assert (row["price"], row["regular_price"]) == (26.99, regular)


@pytest.mark.parametrize(("style", "regular"), [("opacity:0", None), ("", 26.99)])
def test_a_hidden_twin_with_cents_is_no_regular_price(first_row, style, regular):
    description = described("list", "Steel kettle", f'<span>$26</span> <span style="{style}">$26.99</span>')
    row = first_row(description, "list", {"price": {"$26": 20}, "regular_price": {"$26.99": 20}})
    assert (row["price"], row["regular_price"]) == (26, regular)


@kinds
def test_a_highlight_does_not_cut_a_name_short(first_row, kind):
    description = described(kind, "Brushed steel <mark>kettle</mark> with whistle", "$40.00")
    assert first_row(description, kind, {"name": {"Brushed steel": 20}})["name"] == "Brushed steel kettle with whistle"


@kinds
def test_a_line_break_does_not_cut_a_heading_short(first_row, kind):
    description = described(kind, "Kettle<br>Alba 1.7", "$40.00")
    assert first_row(description, kind, {"name": {"Alba 1.7": 20}})["name"] == "Kettle Alba 1.7"


def test_a_highlight_at_the_end_belongs_to_the_name_where_other_records_have_one_inside():
    names = ("Steel <b>kettle</b> with whistle", "Glass <b>kettle</b>", "Tin kettle <span>New</span>")
    body = "".join(f"<li><h2>{name}</h2><p>$9.00</p></li>" for name in names)
    description = describe(build_tree(html_snapshot(f"<body><ul>{body}</ul><p>The end</p>", "https://shop.example/")))
    tree = description.nodes.tree
    lines = {tree.text(node) for node in tree.parent[line_pieces(description)].tolist()}
    assert lines == {"Steel kettle with whistle", "Glass kettle"}


def test_two_lines_of_a_paragraph_stay_apart():
    assert not len(line_pieces(described("detail", "Kettle", "Alba Works<br>Mill Lane")))


@pytest.mark.parametrize(("words", "value"), [("<input type=radio> Red", None), ("Availability:", "out_of_stock")])
def test_an_options_stock_is_not_the_products(first_row, words, value):
    description = described("detail", "Steel kettle", f"<span>$40.00</span> <label>{words} <i>Sold out</i></label>")
    assert first_row(description, "detail", {"availability": {"Sold out": 15}}).get("availability") == value


@pytest.mark.parametrize(
    "markup",
    [
        "<div role=radio><b>King</b> <i>Sold out</i></div>",
        "".join(f"<div><a href=/{part}>Spare {part}</a> <b>$4.00</b> <i>Sold out</i></div>" for part in ("lid", "cap")),
    ],
    ids=["option", "accessories"],
)
def test_the_stock_of_a_choice_or_of_other_products_is_left_out(first_row, markup):
    description = described("detail", "Steel kettle", f"<span>$40.00</span> {markup}")
    assert first_row(description, "detail", {"availability": {"Sold out": 5}}).get("availability") is None


@pytest.mark.parametrize(("label", "value"), [("Our SKU:", "K17"), ("Colour:", "4006381333931")])
def test_a_barcode_gives_way_to_the_shops_own_code(first_row, label, value):
    codes = f"<b>EAN:</b> <i>4006381333931</i> <b>{label}</b> <i>K17</i>"
    description = described("detail", "Steel kettle", f"<span>$40.00</span> {codes}")
    assert first_row(description, "detail", {"sku": {"4006381333931": 12, "K17": 0}})["sku"] == value


@pytest.mark.parametrize(("large_score", "chosen"), [(10, "large"), (-10, "small")])
def test_a_thumbnail_gives_way_to_a_likely_large_picture(first_row, render, large_score, chosen):
    sides = {"small": 72, "large": 460}
    pictures = "".join(f'<img src="/{alt}.jpg" alt={alt} width={side} height={side}>' for alt, side in sides.items())
    description = describe(
        build_tree(render(f"<style>img {{display:block}}</style>{pictures}<h1>Steel kettle</h1><p>$40.00"))
    )
    row = first_row(description, "detail", {"image": {"small": 20, "large": large_score}})
    assert row["image"] == f"https://shop.example/{chosen}.jpg"


@pytest.mark.parametrize(("field", "text", "value"), [("review_count", "(12)", 12), ("brand", "Acme", None)])
def test_a_brand_must_be_surer_than_a_count(first_row, field, text, value):
    description = described("detail", "Steel kettle", f"<span>$40.00</span> <i>{text}</i>")
    assert first_row(description, "detail", {field: {text: -0.5}}).get(field) == value


@kinds
def test_a_taught_sku_stands_whatever_it_says(first_row, kind):
    description = described(kind, "Steel kettle", "<span>$40.00</span> <i>44 mm</i>")
    assert first_row(description, kind, {}, taught={"sku": "44 mm"})["sku"] == "44 mm"


@pytest.mark.parametrize(("own", "link"), [(6, "https://shop.example/job/0"), (-9, "https://shop.example/help")])
def test_a_link_that_all_records_share_gives_way_to_their_own(first_row, own, link):
    card = '<li><h2>Baker {0}</h2><a href="/help">Learn</a> <a href="/job/{0}">Apply</a></li>'
    description = numbered(card, 12)
    assert first_row(description, "list", {"link": {"Learn": 8, "Apply": own}})["link"] == link


@pytest.mark.parametrize(("front", "back", "file"), [(18, 20, "front"), (-9, 1, "back")])
def test_a_cards_back_picture_gives_way_to_its_front_but_not_to_a_gap(first_row, front, back, file):
    pictures = "".join(f'<img class="photo-{side}" src="/{{0}}-{side}.jpg" alt="{side}">' for side in ("back", "front"))
    description = numbered(f"<li>{pictures}<h2>Watch {{0}}</h2></li>", 4)
    row = first_row(description, "list", {"image": {"front": front, "back": back}})
    assert row["image"] == f"https://shop.example/0-{file}.jpg"


@pytest.mark.parametrize(
    "name",
    ["Steel kettle <span>New</span>", "Steel kettle<br>by <b>Acme</b>", "Steel kettle for <b>$40.00</b> this week"],
    ids=["badge", "second-line", "price"],
)
def test_what_only_stands_beside_a_name_is_no_part_of_its_line(name):
    description = described("detail", name, "$40.00")
    assert not len(line_pieces(description))


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("Please select a size before you order.", False),
        ("This shop uses cookies to count visits.", False),
        ("inkl. 19 % MwSt., zzgl. 4,95 € Versand", False),
        ("Twelve butter cookies, baked in a vat of honey.", True),
        ("This easy-to-use cookie press makes 12 shapes.", True),
        ("Solid oak table, seats six. Price includes VAT and delivery.", True),
        ("Please the whole table with this kettle.", True),
    ],
)
def test_a_notice_is_no_description(first_row, text, is_kept):
    description = described("detail", "Steel kettle", f"<b>$40.00</b></p><p>{text}</p><p>Boils fast.")
    row = first_row(description, "detail", {"description": {text: 8, "Boils fast.": 3}})
    assert row["description"] == (text if is_kept else "Boils fast.")


def test_a_cards_hidden_picture_gives_way_to_the_one_shown(first_row):
    pictures = '<img style="opacity:0" src="/{0}-b.jpg" alt="hidden"><img src="/{0}-a.jpg" alt="shown">'
    description = numbered(f"<li>{pictures}<h2>Watch {{0}}</h2></li>", 4)
    assert first_row(description, "list", {"image": {"hidden": 15, "shown": 13}})["image"].endswith("/0-a.jpg")


@pytest.mark.parametrize(
    ("heading", "gap", "name"),
    [("Complete the look", 1500, "Steel kettle"), ("Product details", 0, "Steel kettle"), ("Kettle 2", 0, "Kettle 2")],
)
def test_a_sections_title_is_not_the_products_name(first_row, render, heading, gap, name):
    html = f"<main><h2>Steel kettle</h2><p>$40.00</p><h2 style='margin-top:{gap}px'>{heading}</h2><p>More</main>"
    wishes = {"name": {"Steel kettle": 5, heading: 8}, "price": {"$40.00": 20}}
    assert first_row(describe(build_tree(render(html))), "detail", wishes)["name"] == name


@pytest.mark.parametrize(("own", "link"), [(4, "https://shop.example/site/0"), (-9, "https://maps.example/?q=0")])
def test_a_link_to_a_map_gives_way_to_the_places_own_page(first_row, own, link):
    card = '<li><h2>Bakery {0}</h2><a href="//maps.example/?q={0}">Route</a> <a href="/site/{0}">More</a></li>'
    description = numbered(card, 4)
    assert first_row(description, "list", {"link": {"Route": 9, "More": own}})["link"] == link


@pytest.mark.parametrize(
    ("markup", "rival", "score", "name"),
    [
        ("<i>{}</i>", "Steel kettle $40.00", 10, "Steel kettle"),
        ("<i>{}</i>", "Voucher for $40.00", 10, "Voucher for $40.00"),
        ("<i>{}</i>", "Steel kettle, 1 l", 10, "Steel kettle, 1 l"),
        ('<i class="brand">{}</i>', "Acme", 3.5, "Steel kettle"),
    ],
)
def test_a_cards_name_is_neither_its_brand_nor_a_label_with_the_price(first_row, markup, rival, score, name):
    description = described("list", "Steel kettle", f"<b>$40.00</b> {markup.format(rival)}")
    assert (
        first_row(description, "list", {"price": {"$40.00": 20}, "name": {"Steel kettle": 3, rival: score}})["name"]
        == name
    )
