import json

import pytest

from rowsight.page.html import html_snapshot
from tests.tables.marked import columns_of, page

PRODUCT = '<h1 data-testid="name">Alder Kettle 2</h1><p data-testid="price">$40.00</p>'
STATED = {
    "@type": "Product",
    "name": "Alder Kettle 2",
    "sku": "0042",
    "brand": {"name": "Alder"},
    "image": "/kettle.jpg",
    "aggregateRating": {"ratingValue": "4.5", "reviewCount": 12},
    "offers": {"price": 40, "priceCurrency": "CAD", "availability": "https://schema.org/InStock"},
}


def row_of(snapshot):
    return {name: value for name, (value,) in columns_of(snapshot).items() if value is not None and name != "link"}


def with_markup(body="", **changes):
    script = f'<script type="application/ld+json">{json.dumps(STATED | changes)}</script>'
    return row_of(html_snapshot(page(PRODUCT + body, head=script), "https://shop.example/kettle"))


@pytest.mark.parametrize(
    ("block", "pair"),
    [
        ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
        ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
        ("<table><thead><tr><th>Property<th>Value</thead>{}</table>", "<tr><td>{}:</td><td>{}</td></tr>"),
        ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
        ("<ul>{}</ul>", "<li><b>{}:</b> {}</li>"),
        ("<p>{}</p>", "{}: {}<br>"),
        ('<div class="specs">{}</div>', "<div><span>{}</span> <span>{}</span></div>"),
    ],
)
def test_the_specification_becomes_columns(capture, block, pair):
    pairs = "".join(pair.format(*each) for each in [("Brand", "Alder"), ("Volume", "1.7 l"), ("EAN", "0401234")])
    footer = "<footer><p>Phone: 555 0100</p><p>Open: daily</p></footer>"
    assert row_of(capture(page(PRODUCT + block.format(pairs) + footer))) == {
        "name": "Alder Kettle 2",
        "price": 40,
        "currency": "$",
        "brand": "Alder",
        "Volume": "1.7 l",
        "EAN": "0401234",
    }


@pytest.mark.parametrize(
    ("label", "count", "state"),
    [("Current Stock", "14", "in_stock"), ("In stock", "0", None), ("Stock", "48213", None)],
)
def test_a_labelled_count_gives_the_availability(label, count, state):
    row = row_of(
        html_snapshot(page(f"{PRODUCT}<dl><dt>Condition:</dt><dd>New</dd><dt>{label}:</dt><dd>{count}</dd></dl>"))
    )
    assert row.get("availability") == state


def test_a_stated_status_outweighs_a_count():
    pairs = "<dl><dt>Current stock:</dt><dd>3</dd><dt>Availability:</dt><dd>Pre-order</dd></dl>"
    assert row_of(html_snapshot(page(PRODUCT + pairs)))["availability"] == "preorder"


@pytest.mark.parametrize(("label", "rating"), [("4.2 out of 5 stars", 4.2), ("Read the reviews", 4), ("1 star", 4)])
def test_the_label_of_a_row_of_stars_is_more_exact(label, rating):
    stars = f'<p data-testid="rating" aria-label="{label}">★★★★☆</p>'
    assert row_of(html_snapshot(page(PRODUCT + stars)))["rating"] == rating


def test_a_page_about_something_else_gives_its_labelled_values(capture):
    body = '<h1 data-testid="name">Baker</h1><p data-testid="description">Bake bread.</p><p>Closes: 4 May 2024</p>'
    assert columns_of(capture(page(body))) == {
        "name": ["Baker"],
        "description": ["Bake bread."],
        "Closes": ["4 May 2024"],
    }


@pytest.mark.parametrize(("stated", "brand"), [("By Terry", "By Terry"), ("Uncategorized", None)])
def test_a_stated_brand_is_taken_whole_or_not_at_all(stated, brand):
    assert with_markup(brand=stated).get("brand") == brand


def test_markup_fills_what_is_not_shown():
    assert with_markup() == {
        "name": "Alder Kettle 2",
        "price": 40,
        "currency": "CAD",
        "image": "https://shop.example/kettle.jpg",
        "brand": "Alder",
        "sku": "0042",
        "availability": "in_stock",
        "rating": 4.5,
        "review_count": 12,
    }


def test_what_the_visitor_sees_wins():
    assert with_markup('<p data-testid="availability">Sold out</p>')["availability"] == "out_of_stock"


@pytest.mark.parametrize("name", ["Birch Toaster", "Alder Kettle 3", "Alder Kettle", "Alder Kettle 2 Spare Filter"])
def test_markup_about_another_product_is_ignored(name):
    assert with_markup(name=name, offers={"price": 9, "priceCurrency": "CAD"}).keys() == {"name", "price", "currency"}


def test_markup_about_another_variant_gives_no_sku_or_availability():
    assert not {"sku", "availability"} & with_markup(offers=STATED["offers"] | {"price": 55}).keys()
    assert "availability" not in with_markup(offers=[STATED["offers"], {"availability": "OutOfStock"}])
