"""Each node against the page's landmarks: its likely title, the heading above the node, and its likeliest list."""

import numpy as np

from rowsight.features.content import Content
from rowsight.features.lexicon import TEXT
from rowsight.features.naming import Naming
from rowsight.features.nodes import Nodes
from rowsight.features.sheet import Sheet
from rowsight.features.texts import Texts
from rowsight.model.graph import Floats
from rowsight.page.snapshot import Ints
from rowsight.page.tree import Atom, count_before

_SECTIONS = ("related", "promoted", "description", "review", "site", "total")


def add_title(sheet: Sheet, nodes: Nodes, naming: Naming, content: Content, font: Floats) -> int:
    """Where a node lies from the text that is most like a title. A detail page's own record gathers around that."""
    tree, held, lead, size = nodes.tree, content.held, nodes.lead, len(nodes.tree)
    is_heading = (naming.tag_bits | naming.outer_tag_bits) & 1
    likeness = (
        2 * content.agreement[:size]
        + is_heading
        + np.minimum(font[:size], 2.5) / 2
        - tree.hidden
        - 0.2 * (tree.link_index > 0)
    )
    title = int((likeness * (tree.atom == Atom.TEXT) * (held["characters"][:size] < 250)).argmax())
    around = np.flatnonzero((lead[:size] <= title) & (tree.end > title))
    # The blocks around the title are nested, so those that also hold a node are the first few of them.
    shared = np.minimum(np.searchsorted(around, lead, "right"), np.searchsorted(-tree.end[around], -lead, "left"))
    common = around[shared - 1]
    left, top, width, height = nodes.box
    counted = {"prices": content.is_shown_price, "photos": tree.is_photo, "leaves": tree.is_leaf}
    seen = {name: count_before(marks) for name, marks in counted.items()}
    between = {f"{name}_from_title": counts[lead] - counts[title] for name, counts in seen.items()}
    sheet.add_counts("shape", **between, with_title=held["leaves"][common] / 4, steps_to_title=len(around) - shared)
    sheet.add(
        "shape",
        is_title=lead == title,
        holds_title=common == lead,
        after_title=lead > title,
        next_price_from_title=(between["prices_from_title"] == 0) & (lead > title),
        title_likeness=likeness[lead] / 3,
        page_title_likeness=likeness[title] / 3,
        text_share=held["characters"] / max(held["characters"][0], 1),
        price_share=held["prices"] / max(held["prices"][0], 1),
    )
    # A title in several pieces is the block whose words agree best, which may be larger than any of its texts.
    agreement = content.agreement * (held["characters"] < 250) * (held["prices"] + held["photos"] == 0)
    top_headings = count_before(naming.tag_bits & 1 > 0)
    is_top_heading = naming.tag_bits[lead] & 1
    sheet.add(
        "text",
        best_agreement=(agreement / agreement.max(initial=0.3)) ** 3,
        parent_agrees_more=np.clip(agreement[nodes.above] - agreement, 0, 0.3) * 3 * (agreement > 0),
        same_as_title=tree.text_index[lead] == tree.text_index[title],
    )
    sheet.add(
        "tag",
        only_h1=is_top_heading / max(top_headings[-1], 1),
        first_h1=is_top_heading * (top_headings[lead] == 0),
        title_h1=is_top_heading * (common == lead),
    )
    below, aside = top - top[title], left - left[title]
    overlap = np.minimum(left + width, left[title] + width[title]) - np.maximum(left, left[title])
    sheet.add_counts("box", below_title=below / 50, right_of_title=aside / 50, from_title=np.hypot(below, aside) / 50)
    sheet.add("box", under_title=overlap > 0, beside_title=(overlap <= 0) & (below < 100) & (below + height > 0))
    return title


def add_heading(sheet: Sheet, nodes: Nodes, naming: Naming, texts: Texts, card: Ints, title: int) -> None:
    """What the last heading before a node says. A card's own heading is its name and opens no section."""
    tree = nodes.tree
    is_heading = ((naming.tag_bits | naming.outer_tag_bits) & 7 > 0) & (tree.atom == Atom.TEXT)
    is_heading &= tree.link_index == 0
    in_list = card[: len(tree)] > 0
    says = TEXT.unpack(texts.bits[texts.slot])[[TEXT.names.index(name) for name in _SECTIONS]]
    headings = np.flatnonzero(is_heading & (~in_list | says[:3].any(axis=0)))
    # A block may start with its own heading.
    heading = np.append(headings, 0)[np.searchsorted(headings, nodes.lead + 2 * ~tree.is_leaf[nodes.lead], "right") - 1]
    sheet.add_block("text", "section_", _SECTIONS, says[:, heading])
    sheet.add("shape", in_title_section=heading == title)
    sheet.add_counts("shape", headings_from_title=np.searchsorted(headings, heading) - np.searchsorted(headings, title))


def add_chief_list(sheet: Sheet, nodes: Nodes, naming: Naming, content: Content, weight: Floats) -> Ints:
    """How a node stands to the family of blocks that is most like a list, which is returned.

    Main records are it, or look like it.
    """
    tree, graph, lead, family = nodes.tree, nodes.graph, nodes.lead, nodes.family
    size = len(tree)
    is_member = (family == family[weight[:size].argmax()])[:size] & (weight[:size] > 0)
    members = np.flatnonzero(is_member)
    first, last, count = members.min(initial=size), members.max(initial=0), max(len(members), 1)
    inside = nodes.inside(members)
    # The looks of the members' parts tell a second section of the same cards from a list of another design.
    is_like = np.isin(naming.look, naming.look[inside]) & (naming.class_bits > 0)
    parts = np.array([is_member, inside & tree.is_leaf, is_like, naming.class_bits > 0], np.float32)
    held, leaves, like, named = (graph.cover @ parts.T).T
    usual = nodes.box[2:, members].sum(axis=1, keepdims=True) / count
    sheet.add(
        "global",
        is_chief=is_member[lead],
        in_chief=inside[lead],
        chief_share=held / count,
        holds_chief=(held == count)
        & (held[nodes.above] > 0)
        & (np.bincount(nodes.above[1:], held[1:] == count, len(nodes)) == 0),
        chief_leaves=leaves / np.maximum(content.held["leaves"], 1),
        chief_looks=like / np.maximum(named, 1),
        before_chief=tree.end[lead] <= first,
        after_chief=(lead > last) & ~inside[lead],
        chief_width=np.exp(-6 * np.abs(np.log((np.abs(nodes.box[2]) + 8) / (np.abs(usual[0]) + 8)))),
        chief_count=np.log(count) / 3,
        chief_weight=np.log(weight.max() + 1) / 4,
        chief_priced=(content.held["prices"][members] > 0).sum() / count,
    )
    return members
