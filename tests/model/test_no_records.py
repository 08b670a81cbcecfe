"""Pages that repeat something, or show an amount, and still have no records."""

import pytest

from rowsight.model.weights import load_model
from rowsight.page.html import html_snapshot
from rowsight.page.tree import build_tree
from rowsight.pipeline import extract
from rowsight.priors.purpose import is_service_page
from tests.learn.shops import page

STORY = "".join(
    f"<p>The ferry stayed in harbour for {days} days while the crew waited for the wind to drop. Nobody on the island"
    " could remember a longer break, and the shop ran out of flour before it was over.</p>"
    for days in range(3, 8)
)
ARTICLE = f"<article><h1>A winter without the ferry</h1><time>4 March 2026</time>{STORY}</article>"
COMMENTS = "".join(
    f"<li><img src=/faces/{n}.png><b>reader{n}</b> <time>{n} March 2026</time><p>We had {n} weeks of it in the north,"
    f" and it was much the same.</p><a href=#reply-{n}>Reply</a></li>"
    for n in range(5, 13)
)
TEASERS = "".join(
    f"<li><a href=/news/{n}><img src=/news/{n}.jpg><h3>Harbour works enter week {n}</h3></a></li>" for n in range(2, 9)
)
TOTALS = "".join(f"<div><span>{name}</span> <b>$0.00</b></div>" for name in ("Subtotal", "Shipping", "Total"))


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("A winter without the ferry", f"{ARTICLE}<section><h2>8 comments</h2><ol>{COMMENTS}</ol></section>"),
        ("A winter without the ferry", f"{ARTICLE}<aside><h2>Most read</h2><ol>{TEASERS}</ol></aside>"),
        ("Your cart", f"<h1>Your cart</h1><img src=/basket.png><p>Your cart is empty.</p><div>{TOTALS}</div>"),
    ],
    ids=["comments", "most-read", "empty-cart"],
)
def test_no_main_table(title, body):
    assert extract(page(1, title, "", body).snapshot, load_model())["kind"] == "none"


@pytest.mark.parametrize(
    ("title", "url", "expected"),
    [
        ("Shipping & Returns – Kiln", "/p/3", True),
        ("Kiln", "/page-about.html?x=1", True),
        ("Über uns | Kiln", "/", True),
        ("Shipping boxes – Kiln", "/shipping-boxes", False),
        ("Kettles | About", "/", False),
        ("Cookies | Bakery", "/cookies", False),
        ("Contact lenses", "/contact-lenses/", False),
    ],
)
def test_which_names_are_a_service_pages(title, url, expected):
    assert is_service_page(html_snapshot(f"<title>{title}</title><p>Hello", f"https://shop.example{url}")) == expected


def test_a_contact_page_may_still_hold_a_list():
    offices = "".join(
        f"<li><h3><a href=/offices/{n}>Harbour office {n}</a></h3><p>{n} Mill Lane, Leeds</p><p>0113 496 00{n}</p></li>"
        for n in range(10, 22)
    )
    extraction = extract(page(1, "Contact us", "", f"<h1>Contact us</h1><ul>{offices}</ul>").snapshot, load_model())
    assert len(extraction["tables"][0]["rows"]) == 12


def test_a_product_may_be_called_like_a_service_page():
    body = (
        "<div class=product><img src=/covers/contact.jpg alt=Contact><div><h1>Contact</h1><p class=price>$12.99</p>"
        f"<p>In stock</p><button>Add to cart</button></div></div><h2>Description</h2>{STORY[:200]}"
    )
    assert extract(page(1, "Contact", "", body).snapshot, load_model())["kind"] == "detail"


def test_a_closed_drawer_is_out_of_sight(render):
    drawer = "position:fixed;top:0;right:0;width:300px;transform:translateX({}%)"
    body = "".join(f'<div style="{drawer.format(shift)}">Total ${shift}</div><p>Kettles</p>' for shift in (0, 100))
    slides = "".join(f'<b style="flex:0 0 900px">Slide {number}</b>' for number in range(3))
    body += f'<div style="position:fixed;inset:0"><p style="display:flex;overflow:auto">{slides}</div>'
    tree = build_tree(render(body))
    assert [tree.text(node) for node in tree.hidden.nonzero()[0].tolist()] == ["Total $100"]
