"""Pages that repeat something, or show an amount, and still have no records."""

import pytest

from rowsight.model.weights import load_model
from rowsight.pipeline import extract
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
