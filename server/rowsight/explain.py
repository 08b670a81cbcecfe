"""Shows a person the vision tree, the tree that the model chose, and the probabilities behind it."""

import numpy as np
from rich.text import Text
from rich.tree import Tree

from rowsight.features.describe import describe
from rowsight.inference import run_model
from rowsight.model.weights import Model
from rowsight.page.tree import Atom, VisionTree
from rowsight.pipeline import to_reading
from rowsight.scripting.output import printable

_SHOWN_PROBABILITY = 0.02
_SHOWN_LENGTH = 50


class Explanation:
    def __init__(self, tree: VisionTree, model: Model) -> None:
        self._tree = tree
        description = describe(tree)
        decoded = run_model(description, model)
        self._reading = to_reading(description, model, decoded)
        labels, fields = model.labels, model.header.fields
        columns = dict(enumerate([*fields, *(f"own {name}" for name in fields), "record"]))
        columns |= {
            labels.main_region: "main region",
            labels.related_region: "related region",
            labels.own_block: "own block",
        }
        self._names = list(columns.values())
        self._marginals = decoded.marginals[:, list(columns)]

    def _line(self, node: int) -> Text:
        tree = self._tree
        left, top, width, height = tree.box[node].tolist()
        line = Text.assemble((f"{node} ", "dim"), (printable(tree.snapshot.tag_name(tree.node[node])), "cyan"))
        line.append(f" {width}×{height} at {left},{top}{' hidden' if tree.hidden[node] else ''}", "dim")
        if tree.is_leaf[node]:
            shown = (
                tree.picture(node)[-_SHOWN_LENGTH:]
                if tree.atom[node] == Atom.PICTURE
                else tree.text(node)[:_SHOWN_LENGTH]
            )
            line.append(f" {printable(shown)}")
        for label in np.flatnonzero(self._marginals[node] >= _SHOWN_PROBABILITY):
            line.append(f"  {self._names[label]} {self._marginals[node, label]:.2f}", "bold green")
        return line

    def vision_tree(self) -> Tree:
        """Every node, with each label's probability over all trees."""
        branches = [Tree(Text.assemble(("Vision tree  ", "bold"), self._line(0)))]
        for node in range(1, len(self._tree)):
            branches.append(branches[self._tree.parent[node]].add(self._line(node)))
        return branches[0]

    def chosen_tree(self) -> Tree:
        root = Tree(Text.assemble(("Chosen tree  ", "bold"), f"kind: {self._reading.kind}"))
        for region in self._reading.regions:
            branch = root.add(Text.assemble((f"{region.role} region  ", "bold"), self._line(region.node)))
            for record in region.records:
                origin = "regrouped from nodes" if len(record.roots) > 1 else "node"
                twig = branch.add(Text(f"record {record.confidence:.2f}, {origin} {', '.join(map(str, record.roots))}"))
                for name, (node, confidence, _) in record.fields.items():
                    value = {"image": self._tree.picture, "link": self._tree.link}.get(name, self._tree.text)(node)
                    twig.add(
                        Text.assemble(
                            (f"{name} {confidence:.2f}", "green"),
                            (f" {node} ", "dim"),
                            printable(value[: 2 * _SHOWN_LENGTH]),
                        )
                    )
        return root
