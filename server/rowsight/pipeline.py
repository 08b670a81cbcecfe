"""Snapshot to tables. Nothing here touches a socket, the disk or the clock."""

import numpy as np

from rowsight.features.describe import Description, describe
from rowsight.inference import run_model
from rowsight.model.decoding import Decoded
from rowsight.model.graph import Floats, Ints
from rowsight.model.weights import Model
from rowsight.page.snapshot import Snapshot
from rowsight.page.tree import VisionTree, build_tree
from rowsight.reading import Choice, Clamps, Reading, Record, Region
from rowsight.result import Extraction, Kind
from rowsight.tables.build import build_tables

# What identifies a record is given if the record has it at all, and marked if it is doubtful. Any other field stays
# empty unless it is more likely right than wrong, which on held-out folds takes this probability, or else one half.
_IDENTIFYING = dict.fromkeys(("name", "price", "image", "link"), -1.0)
_NEEDED_ON_PAGE = _IDENTIFYING | {"brand": 0.95, "sku": 0.85}
_NEEDED_IN_LIST = _NEEDED_ON_PAGE | {"description": 0.9}


def log_odds(probability: Floats) -> Floats:
    probability = np.clip(probability, 1e-6, 1 - 1e-6)
    return np.log(probability / (1 - probability))


def _is_own(decoded: Decoded) -> Ints:
    """By record: 1 for a detail page's own, else 0."""
    return (decoded.is_main & (decoded.kind == "detail")).astype(int)


def _calibrated(decoded: Decoded, model: Model) -> Floats:
    header = model.header
    lines = np.array(
        [[header.calibration.get(f"{kind}.{name}", (1, 0)) for name in header.fields] for kind in ("list", "detail")]
    )
    line = lines[_is_own(decoded)]
    return 1 / (1 + np.exp(-line[..., 0] * log_odds(decoded.agreed) - line[..., 1]))


def to_reading(description: Description, model: Model, decoded: Decoded) -> Reading:
    names = model.header.fields
    regions: dict[tuple[bool, int], Region] = {}
    certainty = _calibrated(decoded, model)
    needed = np.array([[by_field.get(name, 0.5) for name in names] for by_field in (_NEEDED_IN_LIST, _NEEDED_ON_PAGE)])
    filled = (decoded.held > 0.5) & (decoded.agreed > needed[_is_own(decoded)])
    nodes = np.where(filled, decoded.nodes, -1)
    columns = decoded.records, decoded.region, decoded.is_main, decoded.confidence.round(3), nodes, certainty.round(6)
    for record, region, is_main, confidence, chosen, certainties in zip(
        *(column.tolist() for column in columns), strict=True
    ):
        fields = {
            name: Choice(node, certainty)
            for name, node, certainty in zip(names, chosen, certainties, strict=True)
            if node >= 0
        }
        if (is_main, region) not in regions:
            regions[is_main, region] = Region("main" if is_main else "related", region, [])
        regions[is_main, region].records.append(Record(description.nodes.roots(record), confidence, fields))
    main = [region for region in regions.values() if region.role == "main"]
    related = [region for region in regions.values() if region.role == "related" and len(region.records) > 1]
    kind: Kind = "none" if not main else "detail" if decoded.kind == "detail" else "list"
    return Reading(kind, main + related)


def read_page(tree: VisionTree, model: Model, clamps: Clamps | None = None) -> Reading:
    description = describe(tree)
    return to_reading(description, model, run_model(description, model, clamps))


def to_extraction(tree: VisionTree, reading: Reading) -> Extraction:
    snapshot = tree.snapshot
    return {
        "url": snapshot.url,
        "title": snapshot.title,
        "kind": reading.kind,
        "route": snapshot.route,
        "tables": build_tables(tree, reading),
        "notices": [
            f"A frame could not be read: {address or 'it has no address'}" for address in snapshot.skipped_frames
        ],
    }


def extract(snapshot: Snapshot, model: Model) -> Extraction:
    tree = build_tree(snapshot)
    return to_extraction(tree, read_page(tree, model))
