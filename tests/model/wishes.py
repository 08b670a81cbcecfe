"""Small pages whose scores a test dictates."""

from dataclasses import replace

import pytest

from rowsight.features.describe import describe
from rowsight.model.weights import load_model
from rowsight.page.html import html_snapshot
from rowsight.page.tree import build_tree

MODEL = replace(load_model(), forests={})
kinds = pytest.mark.parametrize("kind", ["list", "detail"])


def page_of(body):
    return describe(build_tree(html_snapshot(f"<body>{body}<p>The end</p>", "https://shop.example/")))


def described(kind, name, prices):
    card = f'<img src="/kettle.jpg" alt=""><h2>{name}</h2><p>{prices}</p><button>Add to cart</button>'
    body = f"<ul>{f'<li>{card}</li>' * 4}</ul>" if kind == "list" else f"<main>{card}</main>"
    return page_of(body)


def numbered(card, count):
    """A list of cards, each with its number in place of `{0}`."""
    return page_of(f"<ul>{''.join(map(card.format, range(count)))}</ul>")


def reading(description, text):
    tree = description.nodes.tree
    return [node for node in range(len(tree)) if tree.text(node) == text]
