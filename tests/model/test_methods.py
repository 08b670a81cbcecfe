"""The shipped model on records that are no node of the vision tree."""

from dataclasses import replace

import pytest

from rowsight.model.graph import KINDS
from rowsight.model.methods import Method
from rowsight.model.weights import load_model
from rowsight.pipeline import extract
from rowsight.result import plain_table
from tests.learn.shops import cards, detail, product

KETTLES = [("Harbour Steel Kettle", 39.0), ("Orchard Glass Kettle", 54.5), ("Summit Travel Kettle", 24.0)]


def row(heading, cell):
    cells = "".join(f"<td>{cell(number, *kettle)}</td>" for number, kettle in enumerate(KETTLES))
    return f"<tr><th>{heading}</th>{cells}</tr>"


@pytest.fixture(scope="module")
def comparison(render):
    rows = [
        row(
            "Picture",
            lambda number, *_: f'<img src="/kettle-{number}.jpg" style="display:block;width:200px;height:200px">',
        ),
        row("Product", lambda number, name, _: f'<a href="/products/{number}">{name}</a>'),
        row("Price", lambda *kettle: f"${kettle[2]:.2f}"),
        row("", lambda *_: "<button>Add to cart</button>"),
    ]
    menu = '<nav><a href="/">Home</a> <a href="/shop">Shop</a> <a href="/contact">Contact</a></nav>'
    return render(f'<title>Compare</title>{menu}<h1>Compare products</h1><table width="1000">{"".join(rows)}</table>')


def main_rows(snapshot, method):
    tables = extract(snapshot, load_model().restricted(method))["tables"]
    return [row for table in tables if table["role"] == "main" for row in plain_table(table)["rows"]]


def test_the_free_structure_regroups_intertwined_records(comparison):
    found = [(row["name"], row["price"], row["image"]) for row in main_rows(comparison, Method.DHMRF)]
    assert found == [(*kettle, f"https://shop.example/kettle-{number}.jpg") for number, kettle in enumerate(KETTLES)]


@pytest.mark.parametrize("method", [Method.HCRF, Method.HCRF_PLUS, Method.VERTEX])
def test_a_fixed_tree_cannot(comparison, method):
    assert [(row.get("name"), row.get("price")) for row in main_rows(comparison, method)] != KETTLES


@pytest.mark.parametrize("method", [Method.DECOUPLED, Method.VERTEX])
def test_a_long_list_does_not_overrule_the_kind_of_page_that_was_decided_first(method):
    model = load_model().restricted(method)
    bias = model.parameters["output.bias"].copy()
    bias[model.labels.kind.start + KINDS.index("detail")] += 500
    page = detail(1, extra=cards(map(product, range(2, 90))))
    assert (
        extract(page.snapshot, replace(model, parameters=model.parameters | {"output.bias": bias}))["kind"] == "detail"
    )
