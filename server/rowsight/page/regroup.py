"""Other ways to group a block's content than the DOM's: the structures among which the model chooses.

A regrouping replaces a block's children by spare nodes. Each spare is a run of siblings (a record of several rows)
or a column through rows (intertwined records).
"""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from rowsight.page.picture_columns import picture_columns
from rowsight.page.snapshot import Ints
from rowsight.page.tree import Atom, Bools, VisionTree, has_tag

# A record of more siblings than this, or a comparison of more columns or rows, is not proposed.
MAX_RUN = 12
MAX_COLUMNS = 24
MAX_ROWS = 200
# Runs that start at each of a block's first few kinds of children cover a heading before the first record.
STARTS_TRIED = 3

Proposals = tuple[Ints, Ints, Ints, Ints]
"""(host of each regrouping, regrouping of each spare, size of each spare, members)"""


@dataclass
class Regroupings:
    host: Ints
    """For each regrouping, the block whose content it regroups."""
    by_column: Ints
    """1 where its spares are columns, 0 where they are runs."""
    group: Ints
    """For each spare, its regrouping."""
    start: Ints
    """Spare k's members are `members[start[k]:start[k + 1]]`."""
    members: Ints

    def roots(self, spare: int) -> list[int]:
        return self.members[self.start[spare] : self.start[spare + 1]].tolist()


def spread(first: Ints, count: Ints) -> Ints:
    """The ranges from each `first`, of each `count`, end to end."""
    offset = np.cumsum(count)
    return np.repeat(first - offset + count, count) + np.arange(offset[-1] if len(offset) else 0)


def number_groups(keys: Ints) -> tuple[Ints, Ints]:
    """For each key the number of its group of equal keys, and each group's first place."""
    order = np.argsort(keys, kind="stable")
    ordered = keys[order]
    opens = np.ones(len(keys), bool)
    opens[1:] = ordered[1:] != ordered[:-1]
    group = np.empty(len(keys), np.int64)
    group[order] = np.cumsum(opens) - 1
    return group, order[opens]


def _places_in(groups: Ints) -> Ints:
    """Each entry's place within its run of equal, ascending group numbers."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def _runs(tree: VisionTree, look: Ints) -> Proposals:
    """A run opens at every child of one look."""
    child_count = np.bincount(tree.parent[1:], minlength=len(tree))
    children = np.flatnonzero(child_count[tree.parent[1:]] >= 4) + 1
    children = children[np.argsort(tree.parent[children], kind="stable")]
    parent = tree.parent[children]
    kind, first = number_groups(look[children] + parent)
    count = np.bincount(kind)
    last = np.zeros(len(first), np.int64)
    last[kind] = np.arange(len(kind))
    stride = (last - first) / np.maximum(count - 1, 1)
    siblings = child_count[parent[first]]
    # Runs must repeat, and make up a fair part of the block. A bare text opens no record.
    fit = (count >= 2) & (stride >= 1.5) & (stride <= MAX_RUN) & (2 * stride * count >= siblings)
    fit &= ~has_tag(tree.snapshot, ("#text",))[tree.top[children[first]]]
    kinds = np.flatnonzero(fit)
    kinds = kinds[np.argsort(first[kinds])]
    kinds = kinds[_places_in(parent[first[kinds]]) < STARTS_TRIED]
    group_of_kind = np.full(len(first), -1)
    group_of_kind[kinds] = np.arange(len(kinds))
    group = group_of_kind[kind]
    opens = np.flatnonzero(group >= 0)
    order = np.argsort(group[opens], kind="stable")
    opens = opens[order]
    opener = kind[opens]
    typical = stride[opener].round().astype(np.int64)
    is_last, to_next = opens == last[opener], np.roll(opens, -1) - opens
    to_end = np.searchsorted(parent, parent[opens], "right") - opens
    size = np.where(is_last, typical, to_next)
    size = np.minimum(size, 2 * typical).clip(max=to_end)
    return parent[first[kinds]], group[opens], size, children[spread(opens, size)]


def _columns(tree: VisionTree, place: Ints) -> Proposals:
    """Rows with equally many cells give a spare for each place in the row."""
    snapshot, box = tree.snapshot, tree.box
    width = np.bincount(snapshot.columns["parent"][1:], minlength=len(place))[tree.node]
    rows = np.flatnonzero(~tree.is_leaf[1:] & (width[1:] <= MAX_COLUMNS)) + 1
    one, two = rows + 1, tree.end[rows + 1]
    beside = (box[two, 1] < box[one, 1] + box[one, 3]) & (2 * np.abs(box[two, 0] - box[one, 0]) > box[two, 2])
    rows = rows[(beside & (box[rows, 2] >= 300)) | has_tag(snapshot, ("tr",))[tree.node[rows]]]
    host = tree.parent[rows]
    in_section = has_tag(snapshot, ("tbody", "thead", "tfoot"))[tree.top[host]]
    host = np.where(in_section, tree.parent[host], host)
    kind, first = number_groups((host * (MAX_COLUMNS + 1) + width[rows]) * 2**20 + (box[rows, 0] >> 5))
    count = np.bincount(kind)
    fit = (count >= 2) & (count <= MAX_ROWS)
    order = np.flatnonzero(fit[kind])
    order = order[np.argsort(kind[order], kind="stable")]
    rows, group = rows[order], (np.cumsum(fit) - 1)[kind[order]]
    # A row of pictures after rows without any opens a new band of records, if the bands are of one height.
    pictured = tree.count(tree.atom == Atom.PICTURE)[rows] >= 2
    place_in_group, bands = _places_in(group), np.bincount(group, pictured).astype(np.int64)[group]
    height = count[fit][group] // np.maximum(bands, 1)
    irregular = np.bincount(group, pictured != (place_in_group % height == 0))[group] > 0
    band = np.where(irregular | (height < 2), 0, place_in_group // height)
    slot = np.full(len(tree) + 1, -1)
    slot[rows] = (group * MAX_ROWS + band) * MAX_COLUMNS
    cells = np.flatnonzero(slot[tree.parent] >= 0)
    key = slot[tree.parent[cells]] + place[tree.top[cells]]
    spare, first_cell = number_groups(key)
    members = cells[np.argsort(spare, kind="stable")]
    return host[first[fit]], key[first_cell] // (MAX_ROWS * MAX_COLUMNS), np.bincount(spare), members


def _further_columns(tree: VisionTree, place: Ints, is_money: Bools, known: Proposals) -> Proposals:
    """The columns that start from pictures, unless one `known` regrouping has a spare that holds each of them."""
    _, known_group, known_size, known_members = known
    holder = np.full(len(tree), -1)
    holder[known_members] = np.repeat(np.arange(len(known_size)), known_size)
    hosts: list[int] = []
    groups: list[int] = []
    sizes: list[int] = []
    members: list[int] = []
    for host, spares in picture_columns(tree, place, is_money, MAX_COLUMNS):
        holders = sorted({int(holder[spare[0]]) for spare in spares if np.ptp(holder[spare]) == 0} - {-1})
        if len(holders) < len(spares) or np.ptp(known_group[holders]):
            groups += [len(hosts)] * len(spares)
            hosts.append(host)
            sizes += map(len, spares)
            members += chain.from_iterable(spares)
    return np.array(hosts, np.int64), np.array(groups, np.int64), np.array(sizes, np.int64), np.array(members, np.int64)


def propose(tree: VisionTree, look: Ints, place: Ints, is_money: Bools) -> Regroupings:
    """`look` is a hash of each tree node's outward form; `place` is each snapshot node's place among its siblings."""
    columns = _columns(tree, place)
    parts = _runs(tree, look), columns, _further_columns(tree, place, is_money, columns)
    hosts, groups, sizes, members = zip(*parts, strict=True)
    counts = [len(each) for each in hosts]
    return Regroupings(
        host=np.concatenate(hosts),
        by_column=np.repeat([0, 1, 1], counts),
        group=np.concatenate([group + sum(counts[:part]) for part, group in enumerate(groups)]),
        start=np.concatenate([[0], *sizes]).cumsum(),
        members=np.concatenate(members),
    )
