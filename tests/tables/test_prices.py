import pytest
from hypothesis import given, settings

from rowsight.page.html import html_snapshot
from tests.tables import strategies
from tests.tables.marked import columns_of, page


def read(markup, capture=html_snapshot, lang="en", head="", url="https://shop.example/", around=""):
    body = f'<h1 data-testid="name">Kettle</h1><div data-testid="price regular_price">{markup}</div>{around}'
    columns = columns_of(capture(page(body, lang, head), url))
    return tuple(columns.get(name, [None])[0] for name in ("price", "regular_price", "currency"))


@pytest.mark.parametrize(
    ("text", "price", "regular"),
    [
        ("$1,899.00", 1899, None),
        ("1.299,95 €", 1299.95, None),
        ("CHF 1'299.50", 1299.5, None),
        ("1 299,- kr", 1299, None),
        ("₹1,24,999", 124999, None),
        ("۴۰,۲۰۰,۰۰۰ تومان", 40200000, None),
        ("١٬٢٣٤٫٥٠ ر.س", 1234.5, None),
        ("１，２００円", 1200, None),
        ("12€99", 12.99, None),
        ("$12⁹⁹", 12.99, None),
        ("$.99", 0.99, None),
        ("99¢", 0.99, None),
        ("$1.2M", 1200000, None),
        ("3,5 triệu đ", 3500000, None),
        ("3980万円", 39800000, None),
        ("KSh 227,360KSh 227,360", 227360, None),
        ("¥1,480／500g", 1480, None),
        ("Free", 0, None),
        ("$0.00", 0, None),
        ("$66.00 – $165.00", 66, None),
        ("20-30 €", 20, None),
        ("Was $154.95 Now $99.00", 99, 154.95),
        ("$36.25$69.35", 36.25, 69.35),
        ("$200 $150", 150, 200),
        ("49,99 € UVP 59,99 €", 49.99, 59.99),
        ("$40.00 Save $10.00", 40, None),
        ("$40.00 You save: $50.00 (56%)", 40, None),
        ("$5 off with coupon $40.00", 40, None),
        ("-20% $40.00", 40, None),
        ("$40.00 -$5.00", 40, None),
        ("$2.50 + $3.20 shipping", 2.5, None),
        ("$20.00 Free shipping", 20, None),
        ("Estimate: £1,500 - £2,500 Sold for £3,200", 3200, None),
        ("$20.00 Shipping: $4.00", 20, None),
        ("$20.00 Free delivery over $50", 20, None),
        ("$80 or 4 payments of $20", 80, None),
        ("$80 or 4 interest-free instalments of $20", 80, None),
        ("$800 or $67/mo", 800, None),
        ("R$ 300,00 em 10x de R$ 30,00", 300, None),
        ("8,90 € (35,60 € / kg)", 8.9, None),
        ("8,90 € (1 kg = 35,60 €)", 8.9, None),
        ("£10.00 ex VAT £12.00 inc VAT", 12, None),
        ("19,56 лв. / 10,00 €", 19.56, None),
        ("US$9.99/lb", 9.99, None),
        ("$75.00 VIP Price $60.00", 75, None),
        ("$75.00 $60.00 for members", 75, None),
        ("Member price: $60.00 Non-member price: $75.00", 75, None),
        ("$10.99 price per Gal. $14.65", 10.99, None),
        ("60,00 € Members 75,00 € Non-members", 75, None),
        ("$75.00 $60.00 Earn loyalty points", 60, 75),
        ("Members: $60.00", 60, None),
        ("Pack of 6 $14.00", 14, None),
        ("Save $5.00", None, None),
        ("4 payments of $12.50", None, None),
        ("25% off", None, None),
        ("Free shipping", None, None),
        ("Call for price", None, None),
        ("12.03.2024", None, None),
    ],
)
def test_text(text, price, regular):
    assert read(text)[:2] == (price, regular)


@pytest.mark.parametrize(
    ("markup", "price", "regular"),
    [
        ("<del>$20</del> <ins>$15</ins>", 15, 20),
        ("<b>15,00 €</b><s>20,00 €</s>", 15, 20),
        ("<s><i>$</i>20</s><b><i>$</i>15</b>", 15, 20),
        ("<s>20<i>€</i></s><b>15<i>€</i></b>", 15, 20),
        ("<s>2000</s><b>1500</b> <i>تومان</i>", 1500, 2000),
        ("<del>$10</del> <ins>$15</ins>", 15, None),
        ("$1,299<sup>95</sup>", 1299.95, None),
        ("₹2,45,212<sup>62</sup>", 245212.62, None),
        ("<b>12</b> <sup>99</sup> <b>€</b>", 12.99, None),
        ("<b>12</b><sup>€99</sup>", 12.99, None),
        ("<b>12,</b><sup>99</sup> zł", 12.99, None),
        ("<s>$20<sup>50</sup></s> <b>$15<sup>25</sup></b>", 15.25, 20.5),
        ("<i>$</i><i>1</i><i>,</i><i>299</i><i>.</i><i>00</i>", 1299, None),
        ("<i>1</i> <i>299</i> <i>₽</i>", 1299, None),
        ('<span class="sr-only">$12.99</span><span>$<b>12</b><sup>99</sup></span>', 12.99, None),
    ],
)
def test_markup(capture, markup, price, regular):
    assert read(markup, capture)[:2] == (price, regular)


@pytest.mark.parametrize(
    "markup",
    [
        '<i>£</i><b data-testid="price">12</b><sup>99</sup>',
        '<i>£</i><b data-testid="price">12</b><span><i>.</i><sup>99</sup></span>',
        '<b>12</b><i>,</i><span><i data-testid="price">99</i> <i>GBP</i></span>',
        '<b>£12.99</b> to <b data-testid="price">£20.00</b>',
        '<s><i>15.00</i><i>€</i></s><b><i data-testid="price">12.99</i><i>£</i></b>',
        '<i>£</i><b>12</b><sup data-testid="price">.99</sup>',
        '<i>£</i><b>12<i>.</i></b><span data-testid="price">99</span>',
        '<i>£</i><b data-testid="price">12<i>.</i></b><span>99</span>',
        '<b data-testid="price"><i>£</i>12</b><sup>99</sup>',
        '<b>12</b><i>,</i><span data-testid="price"><i>99</i> <i>GBP</i></span>',
        '<i>£</i><b data-testid="price">12<i style="visibility:hidden">.</i></b><sup>99</sup>',
        '<i>£</i><b>12<i style="visibility:hidden">.</i></b><sup data-testid="price">99</sup>',
    ],
)
def test_a_piece_of_a_price_reads_as_the_whole(capture, markup):
    body = f'<h1 data-testid="name">Kettle</h1><p>{markup}</p>'
    columns = columns_of(capture(page(body)))
    assert (columns["price"], columns["currency"]) == ([12.99], ["GBP"])


@pytest.mark.parametrize("chosen", [1, 3, 5])
def test_a_group_of_thousands_reads_as_the_whole_price(capture, chosen):
    pieces = ("R$ ", "2", ".", "599", ",", "90")
    spans = "".join(f"<span{' data-testid=price' * (at == chosen)}>{piece}</span>" for at, piece in enumerate(pieces))
    columns = columns_of(capture(page(f'<h1 data-testid="name">Kettle</h1><p>{spans}</p>')))
    assert (columns["price"], columns["currency"]) == ([2599.9], ["BRL"])


def test_a_discount_between_a_struck_price_and_the_new_one():
    assert read("<s>13,50 €</s> <i>-3,60 €</i> <b>9,90 €</b>") == (9.9, 13.5, "EUR")


def test_pence_need_a_page_in_pounds():
    assert read("85p", around="<p>Free delivery over £40</p>") == (0.85, None, "GBP")
    assert read("5p <s>£1.10</s>") == (0.05, 1.1, "GBP")
    assert read("85p", lang="ru") == (85, None, None)


@pytest.mark.parametrize(
    ("markup", "price", "regular"),
    [
        ("£1.50 (15p each)", 1.5, None),
        ("<b>£1.50</b> <i>15p each</i>", 1.5, None),
        ("<b>£1</b><sup>50p</sup>", 1.5, None),
        ("<s>120p</s> <b>85p</b>", 0.85, 1.2),
        ("<s>£1.10</s> <b>85p</b>", 0.85, 1.1),
        ("<del>£50.00</del> <span>-</span><b>£40.00</b>", 40, 50),
    ],
)
def test_pence_and_dashes_beside_other_amounts(markup, price, regular):
    assert read(markup, around="<p>Free delivery over £40</p>")[:2] == (price, regular)


@pytest.mark.parametrize(
    ("markup", "price"),
    [
        ("<i data-testid=price>£12.00/kg</i> <b>Min. order £25</b>", 12),
        ("<i>$</i><i data-testid=price>19</i><i>.</i><i>99</i><sup>1</sup>", 19.99),
        ("<i>$</i><i>1</i><i>,</i><i data-testid=price>299</i><i>.99</i>", 1299.99),
    ],
)
def test_which_neighbours_make_the_price(markup, price):
    assert columns_of(html_snapshot(page(f'<h1 data-testid="name">Kettle</h1><p>{markup}</p>')))["price"] == [price]


def test_the_next_price_is_not_taken_for_cents(capture):
    body = '<h1 data-testid="name">Kettle</h1><p><s data-testid="price"><i>$</i>99</s><b><i>$</i>49</b></p>'
    assert columns_of(capture(page(body)))["price"] == [99]


@pytest.mark.parametrize(
    ("text", "lang", "siblings", "price"),
    [
        ("1.299 €", "de", "", 1299),
        ("1.299 €", "en", "", 1299),
        ("1,799 €", "de", "", 1.799),
        ("1,299 €", "de", "<p>24.50 €</p>", 1299),
        ("$1,299", "en", "", 1299),
        ("$3.499", "en", "<p>$3.25</p>", 3.499),
        ("$5.990", "en", "<p>$12.990</p>", 5990),
        ("25,000đ", "vi", "", 25000),
        ("1,200 ₽", "ru", "<p>0,00 ₽</p>", 1200),
        ("KD 12.500", "en", "", 12.5),
    ],
)
def test_a_doubtful_separator_is_settled_by_the_page(text, lang, siblings, price):
    assert read(text, lang=lang, around=siblings)[0] == price


@pytest.mark.parametrize(
    ("text", "context", "currency"),
    [
        ("$5", {}, "$"),
        ("$5", {"lang": "en-US"}, "$"),
        ("$5", {"lang": "en-AU"}, "AUD"),
        ("$5", {"url": "https://shop.example.ca/"}, "CAD"),
        ("$5", {"url": "https://example.co/"}, "$"),
        ("$5", {"around": "<p>$9.00 NZD</p>"}, "NZD"),
        ("$5", {"head": '<meta property="og:price:currency" content="MXN">'}, "MXN"),
        ("$5", {"head": '<meta property="og:price:currency" content="EUR">'}, "$"),
        ("€5", {"head": '<meta property="og:price:currency" content="USD">'}, "EUR"),
        ("US $5", {"lang": "en-CA"}, "USD"),
        ("$5 CAD", {}, "CAD"),
        ("¥500", {}, "¥"),
        ("¥500", {"lang": "ja"}, "JPY"),
        ("50 kr", {"lang": "sv"}, "SEK"),
        ("50 kr", {}, "kr"),
        ("5.00", {"lang": "de"}, None),
    ],
)
def test_currency_is_never_a_default(text, context, currency):
    assert read(text, **context)[2] == currency


def test_a_struck_amount_is_never_the_price_beside_a_lower_one(capture):
    columns = columns_of(capture(page('<p><s data-testid="price">$20</s> <b data-testid="regular_price">$15</b></p>')))
    assert (columns["price"], columns["regular_price"]) == ([15], [20])


@pytest.mark.parametrize(
    ("tag", "note", "expected"),
    [("b", "Members", (75, None)), ("s", "Members", (60, 75)), ("b", "Free shipping for members", (60, 75))],
)
def test_a_price_for_members_gives_way_to_the_one_for_anyone(capture, tag, note, expected):
    lower = f'<p><b data-testid="price">$60</b> <i>{note}</i></p>'
    columns = columns_of(capture(page(f'<div><{tag} data-testid="regular_price">$75</{tag}>{lower}</div>')))
    assert (*columns["price"], *columns["regular_price"]) == expected


@pytest.mark.parametrize(
    ("texts", "prices"),
    [
        (["$5", "650", "$7", "Free"], [5, None, 7, 0]),
        (["$5", "6", "7", "8"], [5, 6, 7, 8]),
        (["5 €", "6,-", "7 €", "8 €"], [5, 6, 7, 8]),
    ],
    ids=["points-among-prices", "one-sign-for-all", "no-cents"],
)
def test_a_bare_number_among_prices_with_signs_is_no_price(texts, prices):
    card = '<li data-testid="record"><h2 data-testid="name">Mug {}</h2><p data-testid="price">{}</p></li>'
    cards = "".join(card.format(*entry) for entry in zip("ABCD", texts, strict=True))
    assert columns_of(html_snapshot(page(f"<ul>{cards}</ul>")))["price"] == prices


@given(strategies.written_prices())
def test_a_price_reads_back_however_it_is_written(example):
    strategies.check_written_price(example)


@given(strategies.texts)
def test_no_text_breaks_a_reader(text):
    strategies.check_text(text)


@settings(max_examples=40)
@given(strategies.pages())
def test_any_reading_of_any_page_gives_a_sound_table(example):
    strategies.check_page(example)
