"""A second look at the main list, where the scores favour a wrong one."""

import numpy as np
import pytest

from rowsight.inference import infer_labels
from rowsight.reading import FIELDS
from tests.model.wishes import MODEL, page_of

LABELS = MODEL.labels
FIELD_OF_TAG = {"h2": "name", "b": "price", "img": "image", "time": "date"}


def main_records(body, is_main_by_tag):
    """The texts of the main records. The tags in `is_main_by_tag` may be records, and other tags are fields."""
    description = page_of(body)
    nodes, tree = description.nodes, description.nodes.tree
    scores = np.full((len(nodes), LABELS.count), -60.0)
    scores[:, LABELS.holds] = scores[0, LABELS.kind.start] = scores[:, LABELS.regrouped] = 0
    for node, lead in enumerate(nodes.lead.tolist()):
        tag = tree.snapshot.tag_name(tree.top[lead])
        if tag in ("ul", "dl", "div", "aside"):
            scores[node, [LABELS.main_region, LABELS.related_region]] = 0
        elif tag in is_main_by_tag and (node < len(tree) or tag == "dt"):
            scores[node, [LABELS.record, LABELS.main_record]] = 20, is_main_by_tag[tag]
        elif tag in FIELD_OF_TAG and node < len(tree):
            scores[node, FIELDS.index(FIELD_OF_TAG[tag])] = 20
    decoded = infer_labels(description, MODEL, scores)
    return [" ".join(map(tree.text, nodes.roots(record))) for record in decoded.records[decoded.is_main].tolist()]


@pytest.mark.parametrize(
    ("entry", "count", "layout", "first"),
    [
        ("", 9, "{topics}<div>{products}</div>", "Pot"),
        ("", 9, "{topics}<aside>{products}</aside>", "Topic"),
        ("<i>Price on request</i>", 6, "{topics}<div>{products}</div>", "Topic"),
        ("<i>More</i>", 6, "<div>{products}</div>{topics}", "Pot"),
        ("<i>More</i>", 9, "<div>{products}</div>{topics}", "Topic"),
        ("<time>3 May 2024</time>", 6, "<div>{products}</div>{topics}", "Topic"),
    ],
    ids=["menu", "sidebar", "catalogue", "tiles-after", "long-list-after", "articles"],
)
def test_products_in_the_body_outweigh_a_menu_or_a_few_tiles_after_them(entry, count, layout, first):
    topics = "".join(f"<li><h2>Topic {n}</h2>{entry}</li>" for n in range(count))
    products = "".join(f"<article><img src=/{n}.jpg><h2>Pot {n}</h2><b>$9.00</b></article>" for n in range(4))
    records = main_records(layout.format(topics=f"<ul>{topics}</ul>", products=products), {"li": 5, "article": -5})
    assert [text.split()[0] for text in records] == [first] * (4 if first == "Pot" else count)


def test_a_term_and_its_definition_are_one_record():
    entries = "".join(f"<dt><h2>Term {n}</h2><i>a</i></dt><dd><h2>Sense {n}</h2><u>b</u></dd>" for n in range(4))
    records = main_records(f"<dl>{entries}</dl>", {"dt": 5, "dd": 5})
    assert records == [f"Term {n} a Sense {n} b" for n in range(4)]
