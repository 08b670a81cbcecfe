"""What training is told about nodes that repeat a labelled value."""

from rowsight.features.describe import describe
from rowsight.learn.evidence import RULED_OUT, TWIN, WANTED, gather_evidence
from rowsight.learn.labels import FieldLabel, PageLabels, RecordLabel
from rowsight.model.graph import Labels
from rowsight.page.html import html_snapshot
from rowsight.page.tree import build_tree
from rowsight.reading import FIELDS
from tests.learn.shops import node_of


def test_a_repeated_price_is_a_twin_but_another_amount_or_product_is_ruled_out():
    snapshot = html_snapshot(
        "<div><h1>Harbour Kettle</h1><p>$39.00</p><p>Delivery $4.00</p></div><div><p>Buy now</p><p>USD 39</p></div>"
        "<div><h3>Orchard Teapot</h3><p>39.00 $</p></div>"
    )
    tree = build_tree(snapshot)

    def fields(name, price):
        return {
            "name": [FieldLabel(node=node_of(snapshot, name))],
            "price": [FieldLabel(node=node_of(snapshot, price))],
        }

    card = snapshot.parent[node_of(snapshot, "Orchard Teapot")]
    related = RecordLabel(role="related", roots=[card], fields=fields("Orchard Teapot", "39.00 $"))
    labels = PageLabels(kind="detail", records=[RecordLabel(fields=fields("Harbour Kettle", "$39.00")), related])
    evidence = gather_evidence(describe(tree).nodes, labels, list(FIELDS))
    price = evidence[:, Labels(len(FIELDS)).own_field.start + FIELDS.index("price")]
    told = [
        price[tree.of_snapshot[node_of(snapshot, text)]] for text in ("$39.00", "USD 39", "Delivery $4.00", "39.00 $")
    ]
    assert told == [WANTED, TWIN, RULED_OUT, RULED_OUT]
