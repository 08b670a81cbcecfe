"""The shipped model on lists whose other numbers look like prices, or whose prices look like other numbers."""

import pytest

from rowsight.model.weights import load_model
from rowsight.pipeline import extract
from rowsight.result import plain_table

STYLE = """<style>img { display: inline-block; width: 90px; height: 90px; content: linear-gradient(#ccc, #ccc) }
ul { display: grid; grid-template-columns: repeat(3, 1fr); list-style: none } td { padding: 6px }</style>"""
GROCERIES = [
    ("Rolled oats 500 g", "95p", "", 0.95, None),
    ("Goat's cheese 150 g", "£2.40", "was £2.90", 2.4, 2.9),
    ("Plum tomatoes 400 g", "60p", "", 0.6, None),
    ("Rye loaf 800 g", "£1.85", "", 1.85, None),
    ("Clear honey 340 g", "£3.10", "was £3.75", 3.1, 3.75),
    ("Salted butter 250 g", "£2.15", "", 2.15, None),
]
BOLTS = [(f"Hex bolt M{size} x {size * 5} mm, zinc, box of 50", size + 0.45) for size in (4, 5, 6, 8, 10, 12, 16)]


def rows_of(render, title, body):
    html = f"<title>{title} | Kiln</title>{STYLE}<nav><a href=/>Home</a></nav><main><h1>{title}</h1>{body}</main>"
    return plain_table(extract(render(html), load_model())["tables"][0])["rows"]


def test_pence_and_small_cuts_beside_unit_prices(render):
    cards = "".join(
        f"<li><a href=/p/{n}><img src=/{n}.jpg><h3>{name}</h3></a><div><b>{now}</b> <small>{was}</small></div>"
        f"<small>£{3 + n}.38/kg</small><p><button>Add</button></li>"
        for n, (name, now, was, *_) in enumerate(GROCERIES)
    )
    rows = rows_of(render, "Pantry", f"<ul>{cards}</ul>")
    assert [(row["name"], row["price"], row["regular_price"]) for row in rows] == [
        (name, price, regular) for name, _, _, price, regular in GROCERIES
    ]


@pytest.mark.parametrize(
    "prices",
    ["<td>${0:.2f}<td>${1:.2f}", "<td colspan=2><table><tr><td>1<td>${0:.2f}<tr><td>10<td>${1:.2f}</table>"],
    ids=["columns", "breaks"],
)
def test_an_order_table_gives_the_price_of_one(render, prices):
    titles = "".join(f"<th>{title}" for title in ("", "Item #", "Description", "Weight", "Stock", "Price", "10+", ""))
    lines = "".join(
        f"<tr><td><img src=/{n}.jpg><td>HB-40{n}1<td><a href=/p/{n}>{name}</a><td>{n + 1}.20<td>{n + 2},{n}40"
        f"{prices.format(price, price * 0.9)}<td><input size=2><button>Add</button>"
        for n, (name, price) in enumerate(BOLTS)
    )
    rows = rows_of(render, "Hex bolts", f"<table><thead><tr>{titles}</thead>{lines}</table>")
    assert [(row["name"], row["price"]) for row in rows] == BOLTS


def test_a_compared_product_may_have_a_name_like_a_quantity(render):
    names, prices = ["Nova 24", "Nova 24+", "Nova 25+"], [599, 749, 899]
    lines = [
        ("", [f"<a href=/p/{n}>{name}</a>" for n, name in enumerate(names)]),
        ("", [f"<img src=/{n}.jpg>" for n in range(3)]),
        ("Price", [f"<b>${price}.00</b>" for price in prices]),
        ("Screen", ["6.1 in", "6.6 in", "6.8 in"]),
    ]
    table = "".join(f"<tr><th>{label}<td>{'<td>'.join(cells)}" for label, cells in lines)
    rows = rows_of(render, "Compare products", f"<table>{table}</table>")
    assert [(row["name"], row["price"]) for row in rows] == list(zip(names, prices, strict=True))
