"""Records whose parts lie in rows that are not all alike, through real capture and the shipped model."""

import pytest

from rowsight.features.describe import describe
from rowsight.inference import infer_labels, score_nodes
from rowsight.model.weights import load_model
from rowsight.page.html import html_snapshot
from rowsight.page.tree import build_tree
from rowsight.pipeline import extract
from rowsight.result import plain_table

NAMES = [f"{kind} Tent {size}" for size in (2, 3, 4) for kind in ("Ridge", "Dome", "Tunnel")]
PICTURES = [f'<img src="/tent-{number}.jpg" width=160 height=160>' for number in range(9)]
LINKS = [f'<a href="/tents/{number}">{name}</a>' for number, name in enumerate(NAMES)]
PRICES = [f"${149 + 30 * number}.00" for number in range(9)]
SPECS = {"Poles": ["Steel", "Fibreglass", "Aluminium"], "Floor": ["Nylon", "Polyester", "Canvas"]}
ROWS = [("", PICTURES[:3]), ("Product", LINKS[:3]), ("Price", PRICES[:3]), *SPECS.items()]
STYLE = """<style>.grid, .row {display:grid; grid-template-columns:repeat(4, 220px)} table {table-layout:fixed}
td, th {width:220px}</style>"""


def cells(row, tag="div"):
    return "".join(f'<{tag} class="cell">{content}</{tag}>' for content in (row[0], *row[1]))


def blocks(rows):
    return "".join(f'<div class="row">{cells(row)}</div>' for row in rows)


def flat_grid(rows):
    return f'<div class="grid">{"".join(map(cells, rows))}</div>'


def table(rows):
    return "<table>" + "".join(f"<tr>{cells(row, 'td')}" for row in rows) + "</table>"


def shop(title, body):
    menu = '<nav><a href="/">Home</a> <a href="/shop">Shop</a> <a href="/contact">Contact</a></nav>'
    return f"<!doctype html><title>{title}</title>{STYLE}{menu}<h1>{title}</h1><main>{body}</main><p>Since 1990</p>"


def read(snapshot):
    return plain_table(extract(snapshot, load_model())["tables"][0])["rows"]


def expect_tents(rows, count):
    assert [(row["name"], row["price"], row["image"]) for row in rows] == [
        (NAMES[number], 149 + 30 * number, f"https://shop.example/tent-{number}.jpg") for number in range(count)
    ]


COMPARISONS = {
    "flat grid": flat_grid(ROWS),
    "sections": f"<section>{blocks(ROWS[:2])}</section><section><h2>Details</h2>{blocks(ROWS[2:])}</section>",
    "two tables": table(ROWS[:2]) + table(ROWS[2:]),
    "spanning cell": "<table><tr><td rowspan=2>3 items"
    + "<tr>".join("".join(f"<td>{content}" for content in row) for _, row in ROWS[:2])
    + table(ROWS[2:]).removeprefix("<table>"),
}


@pytest.mark.parametrize("build", COMPARISONS)
def test_a_comparison_gives_its_products_under_its_row_headings(render, build):
    rows = read(render(shop("Compare products", COMPARISONS[build])))
    expect_tents(rows, 3)
    assert {name: [row.get(name) for row in rows] for name in SPECS} == SPECS


def test_a_heading_may_start_with_a_figure(render):
    rows = read(render(shop("Compare", table(ROWS[:2]) + table([*ROWS[2:], ("3-season use", ["Yes", "No", "No"])]))))
    assert (rows[0]["Poles"], rows[0]["3-season use"]) == ("Steel", "Yes")


def test_a_row_of_delivery_costs_holds_no_price():
    costs = ["$5.00", "$6.00", "$7.00"]
    page = html_snapshot(shop("Compare", table([*ROWS, ("Delivery", costs)])), "https://shop.example/")
    description, model = describe(build_tree(page)), load_model()
    tree, scores = description.nodes.tree, score_nodes(description, model)
    scores[[node for node in range(len(tree)) if tree.text(node) in costs], model.labels.field.start + 1] += 60
    decoded = infer_labels(description, model, scores)
    assert [tree.text(node) for node in decoded.nodes[decoded.is_main, 1]] == PRICES[:3]


def test_a_record_whose_row_opens_with_save_keeps_its_price():
    rows = [("<button>Save</button>", [PICTURES[n], LINKS[n], PRICES[n]]) for n in range(6)]
    expect_tents(read(html_snapshot(shop("Tents", table(rows)), "https://shop.example/")), 6)


def test_rows_of_plain_blocks_need_no_boxes():
    expect_tents(read(html_snapshot(shop("Compare products", blocks(ROWS)), "https://shop.example/")), 3)


def bands(count, order=(PICTURES, LINKS, PRICES), head=""):
    parts = [part[:count][first : first + 3] for first in (0, 3, 6) for part in order]
    body = "".join("<tr>" + "".join(f"<td>{content}" for content in part) for part in parts)
    return shop("Tents", f"<table>{head}{body}</table>")


@pytest.mark.parametrize("count", [7, 8])
def test_a_last_band_that_is_not_full_stays(render, count):
    expect_tents(read(render(bands(count))), count)


@pytest.mark.parametrize(
    "page",
    [bands(8, head="<tr><td>Best seller<td>New<td>Offer"), bands(8, order=(LINKS, PICTURES, PRICES))],
    ids=["row-of-badges", "names-first"],
)
def test_what_stands_above_the_first_pictures_shifts_no_price(render, page):
    expect_tents(read(render(page)), 8)


def test_a_further_row_of_pictures_does_not_split_a_comparison():
    further = [("Waterproof", ['<img src="/tick.png">'] * 3), ("Weight", ["2.45 kg", "3.10 kg", "4.25 kg"])]
    page = shop("Compare products", table([*ROWS[:3], *further, *ROWS[3:]]))
    expect_tents(read(html_snapshot(page, "https://shop.example/")), 3)


@pytest.mark.parametrize("build", [blocks, flat_grid])
def test_empty_cells_shift_no_value_and_no_product(render, build):
    sparse = {"Porch": ["Included", "", ""], "Stove jack": ["", "Optional", "Fitted"]}
    rows = read(
        render(shop("Compare products", build([("Award", ["", "Best seller", "New"]), *ROWS, *sparse.items()])))
    )
    expect_tents(rows, 3)
    assert {name: [row[name] or "" for row in rows] for name in sparse} == sparse


def test_tiles_above_a_row_of_cards_are_not_joined_to_them(render):
    tiles = "".join(f"<div class=tile>{picture}<h2>Camping</h2></div>" for picture in PICTURES[4:8])
    cards = "".join(f"<div>{PICTURES[n]}<h3>{LINKS[n]}</h3><p>{PRICES[n]}</p></div>" for n in range(4))
    page = shop("Tents", f"<div class=grid>{tiles}</div><section><h2>New</h2><div class=grid>{cards}</div></section>")
    assert not describe(build_tree(render(page))).nodes.regroupings.by_column.any()


def test_cards_after_a_comparison_are_not_among_its_products(render):
    cards = "".join(f"<li>{PICTURES[n]}<h3>{LINKS[n]}</h3><p>{PRICES[n]}</p></li>" for n in range(4, 8))
    description, model = describe(build_tree(render(shop("Compare", f"{table(ROWS)}<ul>{cards}</ul>")))), load_model()
    tree, scores = description.nodes.tree, score_nodes(description, model)
    scores[
        [node for node in range(len(tree)) if tree.snapshot.tag_name(tree.node[node]) == "li"], model.labels.main_record
    ] += 80
    decoded = infer_labels(description, model, scores)
    assert [tree.text(node) for node in decoded.nodes[decoded.is_main, 0]] == NAMES[:3]
