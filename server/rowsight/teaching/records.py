"""Finds the records that are like an example, on the page where it was given or on another."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from rowsight.model.graph import Floats, Ints
from rowsight.reading import Clamps
from rowsight.teaching.lesson import Lesson, Portrait, WrongExample
from rowsight.teaching.page import Page
from rowsight.teaching.traits import from_text, nearness, weighted

Facets = dict[str, Floats | NDArray[np.bool_]]

_SETS = {
    "own_tags": 1.0,
    "own_classes": 1.0,
    "inner_tags": 2.0,
    "inner_classes": 2.0,
    "near_tags": 0.5,
    "near_classes": 1.0,
    "outer_tags": 0.5,
    "outer_classes": 1.5,
}
_WEIGHTS = _SETS | {"leaves": 1.5, "roots": 1.0, "path": 2.0, "width": 1.0, "height": 0.5}
# Likeness runs from 0 to 1. Above the first a block is a record of the example's list, below the second it is not,
# and between them the model decides.
_SURELY, _POSSIBLY = 0.85, 0.62
_SURE_LEANING = 30.0
FITS = 0.72
"""A page holds a stored record's like if some block comes this near."""
# A class set that no block shares this much of has been renamed, and says nothing.
_RENAMED = 0.4
# Wrong rows are plainly of another sort if this much likeness lies between them and the nearest other row.
_PLAIN_GAP = 0.1
# One click never empties most of the table: a row that is like most others is meant alone.
_MOST_WRONG = 0.6
_ADVERT = re.compile(
    r"\W*(?:ads?|advert(?:isement)?|sponsor\w*|promoted|anzeige|gesponsert|werbung|publicit[éeà]|patrocinad[oa]"
    r"|anuncio|реклама|reklama?|広告|广告|광고)\W*",
    re.I,
)


def portrait_of(page: Page, node: int) -> Portrait:
    return page.traits.portrait(node, _SETS)


def _facets(page: Page, portrait: Portrait, among: Ints) -> Facets:
    traits = page.traits
    sizes = {
        "leaves": nearness(traits.leaves[among], portrait.leaves),
        "roots": nearness(traits.roots[among], portrait.roots) ** 3,
    }
    return {**traits.compare(portrait, among, _SETS), **sizes}


def _outline(page: Page, portrait: Portrait, among: Ints) -> Facets:
    """It depends on the window, so between pages it is a last resort."""
    width, height = np.abs(page.nodes.box[2:, among])
    return {"width": nearness(width, portrait.size[0]), "height": nearness(height, portrait.size[1])}


def _candidates(page: Page, leaves: int) -> Ints:
    """Only blocks of about a record's size are compared with it."""
    return np.flatnonzero(nearness(page.traits.leaves[1:], leaves) > 0.15) + 1


def _are_renamed(facets: Mapping[str, Floats | NDArray[np.bool_]]) -> bool:
    return bool(facets["inner_classes"].max(initial=0) < _RENAMED)


def has_other_classes(page: Page, portrait: Portrait) -> bool:
    """Whether the site has renamed its classes since a block of this page's template was stored."""
    if not from_text(portrait.sets["inner_classes"]).any():
        return False
    return _are_renamed(page.traits.compare(portrait, _candidates(page, portrait.leaves), ["inner_classes"]))


def locate(page: Page, portrait: Portrait) -> tuple[int, float]:
    """The block that is most like a stored one, and how like. The very same block counts as 1."""
    among = _candidates(page, portrait.leaves)
    if not len(among):
        return 0, 0.0
    facets = _facets(page, portrait, among)
    found = closeness = weighted(facets, _WEIGHTS)
    if _are_renamed(facets):
        closeness = weighted(facets | page.traits.compare_renamed(portrait, among, _SETS), _WEIGHTS)
        unnamed = weighted({name: facets[name] for name in facets if not name.endswith("classes")}, _WEIGHTS)
        # Without the names of classes, blocks are more alike by chance.
        found = 1 - 1.3 * (1 - np.maximum(closeness, unnamed))
    same = (page.traits.digest[among] == portrait.digest) & (found > 0.95)
    # Of equally like blocks, one of a long list is meant, and one that the model takes for a record.
    kin = np.bincount(page.nodes.family)[page.nodes.family[among]]
    best = int((closeness + same + 0.01 * np.log(kin) + 0.001 * np.clip(page.worth[among], -20, 20)).argmax())
    return int(among[best]), 1.0 if same[best] else float(found[best])


def likeness(page: Page, node: int, among: Ints) -> Floats:
    """Between blocks of one page, where their paths and boxes count too."""
    nodes = page.nodes
    portrait = portrait_of(page, node)
    facets = _facets(page, portrait, among)
    path = nodes.family[nodes.lead]
    same_path = path[among] == path[node]
    facets["path"] = same_path & (among >= len(page.tree)) if node >= len(page.tree) else same_path
    return weighted(facets | _outline(page, portrait, among), _WEIGHTS)


def _rows_like(page: Page, node: int, kept: list[int]) -> list[int]:
    """Infers the main list anew, given that it holds this record and the rows `kept`."""
    among = _candidates(page, page.traits.leaves[node])
    like = likeness(page, node, among)
    among, like = among[like > _POSSIBLY], like[like > _POSSIBLY]
    # The model underrates the example's like by about as much as it underrates the example.
    underrated = max(0.0, 3 - page.worth[node])
    step = (like - _POSSIBLY) / (_SURELY - _POSSIBLY)
    if_sure = _SURE_LEANING - page.worth[among].clip(max=0)
    leaning = np.where(step >= 1, if_sure, underrated + 12 * (step - 0.6))
    leanings = dict(zip(among.tolist(), leaning.tolist(), strict=True))
    taken = page.traits.overlapping(kept)
    if taken[node]:
        # The example cuts a row in another way, and its like do the same to theirs.
        replaced = page.traits.overlapping([node, *among[step >= 1].tolist()])
        kept = [row for row in kept if not replaced[row]]
        taken = page.traits.overlapping(kept)
    leanings = {other: leaning for other, leaning in leanings.items() if not taken[other]}
    return page.infer(Clamps("list", [node, *kept], leanings)).rows


def _is_advert(page: Page, row: int) -> bool:
    texts = page.reader.view.texts
    return any(_ADVERT.fullmatch(texts[node]) for node in page.traits.covered([row])[0].tolist() if texts[node])


def wrong_example(page: Page, rows: list[int], wrong: int) -> WrongExample:
    """A wrong row stands for others only if they are plainly of its sort, and the rest plainly not."""
    portrait = portrait_of(page, wrong)
    like = likeness(page, wrong, np.array(rows))
    order = np.argsort(-like, kind="stable")
    gaps = np.flatnonzero(-np.diff(like[order]) >= _PLAIN_GAP)
    gaps = gaps[gaps + 1 <= _MOST_WRONG * len(rows)]
    if not len(gaps):
        advert = _is_advert(page, wrong) and not all(_is_advert(page, row) for row in rows)
        return WrongExample(portrait=portrait, advert=advert)
    # Two carousels may differ from each other, and yet both be far from the list.
    fits = like[order][gaps] >= FITS
    last = max([gaps[0], *gaps[fits]])
    stay = order[last + 1 :]
    shown = dict.fromkeys(rows[index] for index in (stay[0], stay[len(stay) // 2], stay[-1]))
    return WrongExample(portrait=portrait, unlike=tuple(portrait_of(page, row) for row in shown))


def are_wrong(page: Page, rows: Ints, example: WrongExample) -> NDArray[np.bool_]:
    portraits = example.portrait, *example.unlike
    facets = [_facets(page, portrait, rows) for portrait in portraits]
    # A block without classes is like others without, whatever became of the site's class names.
    named = [portrait for portrait in portraits if from_text(portrait.sets["inner_classes"]).any()]
    renamed = bool(named) and all(has_other_classes(page, portrait) for portrait in named)
    if renamed:
        for each, portrait in zip(facets, portraits, strict=True):
            each.update(page.traits.compare_renamed(portrait, rows, _SETS) | _outline(page, portrait, rows))
    wrong, *right = (weighted(each, _WEIGHTS) for each in facets)
    same = (page.traits.digest[rows] == example.portrait.digest) & (wrong > (FITS if renamed else 0.95))
    if example.advert:
        return same | np.array([_is_advert(page, row) for row in rows.tolist()])
    if not right:
        return same
    return same | ((wrong > FITS) & (wrong > np.max(right, axis=0) + _PLAIN_GAP / 4))


def sparing(page: Page, example: WrongExample, row: int) -> WrongExample | None:
    """The example, narrowed so that a row and its like stay. None if that row is the example."""
    if not are_wrong(page, np.array([row]), example)[0]:
        return example
    if page.traits.digest[row] == example.portrait.digest:
        return None
    unlike = (*example.unlike, portrait_of(page, row)) if example.unlike else ()
    return WrongExample(portrait=example.portrait, unlike=unlike)


def taught_rows(page: Page, lesson: Lesson) -> list[int] | None:
    """The main list's records under a lesson; None if the page has no like of the list that was chosen."""
    rows = page.untaught.rows if page.untaught.reading.kind == "list" else []
    steps = ""
    for portrait in (lesson.example, *lesson.added):
        if portrait is None:
            continue
        chosen = portrait is lesson.example
        steps += f"{chosen}{portrait!r}"
        if steps not in page.lists:
            node, fit = locate(page, portrait)
            if fit < FITS and chosen:
                return None
            page.lists[steps] = _rows_like(page, node, [] if chosen else rows) if fit >= FITS else rows
        rows = page.lists[steps]
    for example in lesson.wrong:
        if rows:
            rows = np.array(rows)[~are_wrong(page, np.array(rows), example)].tolist()
    return rows


def typical(page: Page, rows: list[int]) -> int:
    """A row of the commonest build."""
    builds = [bits.tobytes() for bits in page.traits.sets["inner_classes"][rows[:100]]]
    return rows[builds.index(max(builds, key=builds.count))]
