import pytest

from rowsight.errors import RowsightError
from rowsight.learn.evidence import WANTED, gather_evidence
from rowsight.teaching.corrections import Correction
from rowsight.teaching.labelling import page_labels
from tests.teaching.market import deposit, detail_page, list_page, name, price, seller, workshops

ALL = range(8)


@pytest.fixture(autouse=True)
def on_the_list(visitor):
    visitor.open(list_page())
    assert visitor.column("name") == [name(n) for n in ALL]
    assert visitor.column("price") == [price(n) for n in ALL]


def test_one_value_sets_the_column_in_every_row_and_a_second_overrules_it(visitor):
    for amount, text in [(deposit, f"{deposit(2):.0f}"), (price, f"${price(3):.2f}")]:
        visitor.point("value", text, "Price")
        assert visitor.column("price") == [amount(n) for n in ALL]


def test_a_new_column_is_empty_where_a_row_has_no_such_value(visitor):
    visitor.point("value", seller(0), "Sold by")
    assert visitor.column("Sold by") == [seller(n) for n in ALL]
    assert [column for column in visitor.table["columns"] if visitor.column(column)[0] == seller(0)] == ["Sold by"]


def test_an_example_record_replaces_the_list(visitor):
    visitor.point("list", workshops()[1])
    assert visitor.column("name") == workshops()


def test_a_missing_record_brings_its_like_and_keeps_the_rows(visitor):
    visitor.point("record", workshops()[1])
    assert visitor.column("name") == [name(n) for n in ALL] + workshops()


def test_a_wrong_record_takes_its_plain_like_along(visitor):
    visitor.point("record", workshops()[1])
    visitor.point("wrong", workshops()[3])
    assert visitor.column("name") == [name(n) for n in ALL]


def test_a_wrong_record_like_all_others_goes_alone_and_can_be_put_back(visitor):
    visitor.point("wrong", name(3))
    assert visitor.column("name") == [name(n) for n in ALL if n != 3]
    visitor.point("record", name(3))
    assert visitor.column("name") == [name(n) for n in ALL]


def test_one_wrong_row_never_takes_most_of_the_table(visitor):
    visitor.point("record", workshops()[1])
    visitor.point("wrong", name(0))
    assert visitor.column("name") == [name(n) for n in range(1, 8)] + workshops()


def test_one_wrong_advert_removes_all(visitor):
    visitor.open(list_page(adverts=(1, 5)))
    visitor.point("record", name(1))
    visitor.point("wrong", name(1))
    assert visitor.column("name") == [name(n) for n in ALL if n not in (1, 5)]


def test_removing_every_row_leaves_no_main_table(visitor):
    for number in ALL:
        visitor.point("wrong", name(number))
    assert all(table["role"] != "main" for table in visitor.tab.shown()["tables"])
    visitor.point("list", name(0))
    assert len(visitor.column("name")) == 8


def test_a_cleared_column_holds_only_what_is_pointed_at_afterwards(visitor):
    visitor.take(visitor.tab.corrected(Correction(act="clear", column="name")))
    assert not any(visitor.column("name"))
    visitor.point("value", seller(0), "name")
    assert visitor.column("name") == [seller(n) for n in ALL]


def test_a_value_taught_for_one_column_leaves_the_others(visitor):
    visitor.point("value", seller(0), "brand")
    assert [column for column in visitor.table["columns"] if visitor.column(column)[0] == seller(0)] == ["brand"]


def test_a_list_can_be_declared_one_item(visitor):
    visitor.point("item", "Used bikes")
    assert (visitor.tab.shown()["kind"], visitor.column("name")) == ("detail", ["Used bikes"])


def test_columns_are_renamed_moved_and_hidden_and_all_is_undone(visitor):
    before = visitor.table
    visitor.arrange("rename", "price", "Cost")
    visitor.point("value", f"{deposit(0):.0f}", "Cost")
    visitor.arrange("left", "Cost")
    visitor.arrange("hide", "image")
    assert visitor.table["columns"][:2] == ["Cost", "name"]
    assert "image" not in visitor.table["columns"]
    assert visitor.column("Cost") == [deposit(n) for n in ALL]
    with pytest.raises(RowsightError, match="already has a column"):
        visitor.arrange("rename", "name", "cost")
    for _ in range(4):
        visitor.take(visitor.tab.undone())
    visitor.open(list_page())
    assert (visitor.table, visitor.state) == (before, "untaught")


@pytest.mark.parametrize(
    ("act", "text", "column", "message"),
    [
        ("value", "Events", "name", "outside the rows"),
        ("value", "York Cycles", "price", "no price there"),
        ("value", "York Cycles", " ", "a name"),
        ("wrong", "Events", "", "not a row"),
    ],
)
def test_a_correction_that_makes_no_sense_is_explained(visitor, act, text, column, message):
    with pytest.raises(RowsightError, match=message):
        visitor.point(act, text, column)
    assert visitor.state == "untaught"


@pytest.mark.parametrize("nodes", [[], [-1], [10**30]])
def test_nodes_that_are_not_on_the_page_are_refused(visitor, nodes):
    with pytest.raises(RowsightError, match="not on the page"):
        visitor.tab.corrected(Correction(act="list", nodes=nodes))


def test_a_corrected_page_gives_labels_with_the_own_column(visitor):
    visitor.point("value", seller(0), "Seller")
    page, labels = visitor.tab.page, page_labels(visitor.tab.recalled.outcome)
    assert "seller" in labels.complete
    evidence = gather_evidence(page.nodes, labels, ["name", "price", "regular_price", "seller"])
    wanted = [page.tree.text(node) for node in range(len(page.tree)) if evidence[node, 3] == WANTED]
    assert wanted == [seller(n) for n in ALL if seller(n)]


def test_a_value_on_a_detail_page_follows_its_label(visitor):
    visitor.open(detail_page(0, {"Frame": "Steel", "Colour": "Green", "Brakes": "Disc"}), "/bikes/heron")
    visitor.point("value", "Green", "Paint")
    visitor.open(detail_page(1, {"Colour": "Red", "Frame": "Carbon", "Brakes": "Rim"}), "/bikes/fox")
    assert visitor.column("Paint") == ["Red"]
    visitor.open(detail_page(2, {"Frame": "Carbon", "Brakes": "Rim"}), "/bikes/lark")
    assert visitor.column("Paint") == [None]


def test_a_price_for_members_can_be_taught(visitor):
    card = (
        '<li class="product"><a href="/p/{0}"><img src="/{0}.jpg" alt=""><h2 class="title">Oak board {0}</h2></a>'
        '<p class="regular-price">$4{0}.00</p><p class="sale-price">Member price $2{0}.00</p></li>'
    )
    visitor.open(f'<h1>Boards</h1><ul class="products">{"".join(map(card.format, ALL))}</ul><p>The end</p>', "/boards")
    assert visitor.column("price") == [40 + n for n in ALL]
    visitor.point("value", "Member price $21.00", "price")
    assert visitor.column("price") == [20 + n for n in ALL]
