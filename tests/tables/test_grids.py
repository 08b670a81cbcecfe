import pytest

from tests.tables.marked import columns_of, page, table_of

ROW = '<tr data-testid="record">'
NAME = '<td data-testid="name">'


def test_cell_for_cell_under_the_tables_own_headings(capture):
    snapshot = capture(
        page(f"""<table><caption>Rivers</caption>
        <tr><th>Rank<th>River<th>Length<th>Note<th>Sea<th>
        {ROW}<td>1{NAME}Long<sup>[1]</sup><td>6,650<td><td>North<td><a href="/1">Edit</a>
        {ROW}<td>2{NAME}Short<td>–<td>Dry in<br>summer<td>North<td><a href="/2">Edit</a></table>""")
    )
    assert table_of(snapshot)["title"] == "Rivers"
    assert list(columns_of(snapshot).items()) == [
        ("Rank", [1, 2]),
        ("River", ["Long", "Short"]),
        ("Length", [6650, None]),
        ("Note", [None, "Dry in summer"]),
        ("Sea", ["North", "North"]),
    ]


def test_spans_and_headings_of_several_rows(capture):
    table = f"""<table><thead>
        <tr><th colspan="4">League
        <tr><th rowspan="2">Group<th rowspan="2">Team<th colspan="2">Goals
        <tr><th>For<th>Against</thead>
        {ROW}<td rowspan="2">East{NAME}Owls<td>4<td>1
        {ROW}{NAME}Hares<td colspan="2">0
        <tr><td colspan="4">Advertisement
        {ROW}<td>West{NAME}Foxes<td>2<td>3</table>"""
    assert columns_of(capture(page(table))) == {
        "Group": ["East", "East", "West"],
        "Team": ["Owls", "Hares", "Foxes"],
        "Goals For": [4, 0, 2],
        "Goals Against": [1, 0, 3],
    }


def test_aria_table(capture):
    def row(role, *texts, mark=""):
        cells = "".join(f'<div role="{role}">{text}</div>' for text in texts)
        return f'<div role="row" data-testid="{mark}">{cells}</div>'

    rows = (
        row("columnheader", "Host", "Zone", "Load")
        + row("cell", "ash", "", "7", mark="record")
        + row("cell", "elm", "B", "9", mark="record")
    )
    assert columns_of(capture(page(f'<div role="table">{rows}</div>'))) == {
        "Host": ["ash", "elm"],
        "Zone": [None, "B"],
        "Load": [7, 9],
    }


def test_a_table_without_headings_loses_no_cell(capture):
    table = f"<table>{ROW}{NAME}Ash<td>12<td>Tall{ROW}{NAME}Elm<td>14<td>Wide</table>"
    assert columns_of(capture(page(table))) == {
        "name": ["Ash", "Elm"],
        "column_2": [12, 14],
        "column_3": ["Tall", "Wide"],
    }


def test_products_in_rows_keep_their_standard_columns(capture):
    table = f"""<table><tr><th>Item<th>Pack<th>Cost
        {ROW}{NAME}Bolt<td>50<td data-testid="price">€4.00{ROW}{NAME}Nut<td>80<td data-testid="price">€3.00</table>"""
    columns = columns_of(capture(page(table)))
    assert (columns["name"], columns["price"], list(columns)[7:]) == (["Bolt", "Nut"], [4, 3], ["Pack"])


def test_records_that_are_columns(capture):
    table = """<table>
        <tr><td><th data-testid="record:1 name">Basic<th data-testid="record:2 name">Plus
        <tr><th>Price<td data-testid="record:1 price">£5<td data-testid="record:2 price">£9
        <tr><th colspan="3">Limits
        <tr><th>Storage<td>5 GB<td>50 GB
        <tr><th>Support<td colspan="2">By e-mail
        <tr><th>Backups<td><td><span aria-label="Included"></span>
        <tr><td><td><button>Buy now</button><td><button>Buy now</button></table>"""
    columns = columns_of(capture(page(table)))
    assert (columns["name"], columns["price"]) == (["Basic", "Plus"], [5, 9])
    assert list(columns.items())[7:] == [
        ("Storage", ["5 GB", "50 GB"]),
        ("Support", ["By e-mail", "By e-mail"]),
        ("Backups", [None, "Included"]),
    ]


def plain_comparison(*first_column):
    rows = [("Basic", "Plus", " name"), ("£5", "£9", " price"), ("Soft", "Firm", ""), ("Wool", "Latex", "")]
    return page(
        "".join(
            f'<div style="display:flex"><div>{first}</div><div data-testid="record:1{field}">{one}</div>'
            f'<div data-testid="record:2{field}">{two}</div></div>'
            for first, (one, two, field) in zip(first_column, rows, strict=True)
        )
    )


def test_a_comparison_of_plain_blocks_is_named_by_its_row_headings(capture):
    columns = columns_of(capture(plain_comparison("", "Price", "Feel", "Filling:")))
    assert (columns["name"], columns["price"]) == (["Basic", "Plus"], [5, 9])
    assert list(columns.items())[7:] == [("Feel", ["Soft", "Firm"]), ("Filling", ["Wool", "Latex"])]


def test_a_product_that_was_not_found_gives_no_headings(capture):
    columns = columns_of(capture(plain_comparison("Trial", "£1", "Medium", "Foam")))
    assert not {"Medium", "Foam"} & columns.keys()


def test_bare_numbers_under_another_heading_are_no_prices(capture):
    table = f"""<table><tr><th>Town<th>People<th>Map
        {ROW}{NAME}Ely<td data-testid="price">20,100<td><a href="/ely.pdf">Download</a>
        {ROW}{NAME}Rye<td data-testid="price">4,400<td><a href="/rye.pdf">Download</a></table>"""
    assert columns_of(capture(page(table))) == {
        "Town": ["Ely", "Rye"],
        "People": [20100, 4400],
        "file": ["https://shop.example/ely.pdf", "https://shop.example/rye.pdf"],
    }


@pytest.mark.parametrize(("heading", "column"), [("Revenue (USD millions)",) * 2, ("MSRP ($)", "price")])
def test_a_sign_before_the_first_figure_alone_does_not_make_prices(capture, heading, column):
    figures = {"Alder": "$9,100", "Birch": "8,400", "Cedar": "7,250"}
    rows = "".join(f'{ROW}{NAME}{name}<td data-testid="price">{figure}' for name, figure in figures.items())
    columns = columns_of(capture(page(f"<table><tr><th>Firm<th>{heading}{rows}</table>")))
    assert {"price", heading} & columns.keys() == {column}
