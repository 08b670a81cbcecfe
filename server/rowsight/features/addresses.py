"""What the addresses of a node's link and picture say."""

import re
from dataclasses import dataclass

import numpy as np

from rowsight.features.lexicon import ADDRESS
from rowsight.features.markup import Facts
from rowsight.features.naming import distinct_strings
from rowsight.features.nodes import Nodes
from rowsight.features.sheet import Sheet
from rowsight.features.texts import Texts
from rowsight.features.words import Sign, Words, split_words
from rowsight.page.snapshot import Ints

_ADDRESS_TAIL, _SIZE_TAIL = 56, 80
# The groups of `ADDRESS` up to "product" are about pictures, and those from it on about links.
_PRODUCT = ADDRESS.names.index("product")
# A picture that is not drawn, or has no style sheet, often has its size in its address: `_150x150`, `?width=80`.
_SIZE = re.compile(r"[-_/=,?&](?:(?:w|wid|width|sw)[-_=]?|(?=\d+x))(\d{2,4})(?![\da-wyz]|x\d*[a-z])")


@dataclass
class Addresses:
    words: Words
    """Of the ends of the distinct addresses."""
    link: Ints
    """Each tree node's address."""


def _file_stem(address: str) -> str:
    """Enough of a picture's file name to know it in another size."""
    return address.partition("?")[0].rpartition("/")[2].partition(".")[0][:12]


def add_addresses(sheet: Sheet, nodes: Nodes, texts: Texts, facts: Facts) -> Addresses:
    tree, lead = nodes.tree, nodes.lead
    addresses, (link, picture) = distinct_strings(tree.snapshot, np.stack([tree.link_index, tree.picture_index]))
    tails = [address[address.find("/", 8) :].partition("?")[0][-_ADDRESS_TAIL:] for address in addresses]
    words = split_words(tails)
    bits = ADDRESS.look_up(words)
    for prefix, slots, groups in (("picture_", picture, slice(_PRODUCT + 1)), ("link_", link, slice(_PRODUCT, None))):
        sheet.add_block("text", prefix, ADDRESS.names[groups], ADDRESS.unpack(bits[slots][lead])[groups])
    here = tree.snapshot.url.partition("#")[0]
    stays = np.array([address.partition("#")[0] == here for address in addresses])
    site = here[: here.find("/", 8)]
    on_site = np.array([address.startswith(site) for address in addresses])
    sheet.add(
        "text",
        has_link=link[lead] > 0,
        has_picture=picture[lead] > 0,
        link_stays=stays[link][lead],
        link_on_site=on_site[link][lead],
        links_to_picture=bits[link][lead] & 3 > 0,
    )
    sheet.add_counts(
        "text",
        link_words=words.counts[:, Sign.DASH][link][lead],
        link_digits=words.counts[:, Sign.DIGIT][link][lead],
        picture_digits=words.counts[:, Sign.DIGIT][picture][lead],
    )
    stems = [_file_stem(address) for address in facts.stated("image")]
    stated = np.zeros((2, len(addresses)), bool)
    size = np.zeros(len(addresses))
    for slot in set(picture.tolist()) - {0}:
        if found_size := _SIZE.search(addresses[slot][-_SIZE_TAIL:]):
            size[slot] = int(found_size[1])
        if stems:
            stem = _file_stem(addresses[slot])
            stated[:, slot] = stem in stems, stem in (stems[0], stems[-1])
    size = size[picture][lead]
    sheet.add("text", picture_said_small=(size > 0) & (size <= 200), picture_said_large=size >= 400)
    sheet.add_block("markup", "", ("stated_picture", "first_stated_picture"), stated[:, picture[lead]])
    found = texts.known.find(words.key * (words.sign <= Sign.DIGIT.value) * (words.length > 2))
    titled = np.bincount(words.owner[found[0]], found[1] & 3 > 0, len(addresses)) - np.bincount(
        words.owner[found[0]], found[1] & 4 > 0, len(addresses)
    )
    sheet.add_counts("text", picture_titled=titled.clip(0)[picture][lead], link_titled=titled.clip(0)[link][lead])
    return Addresses(words, link)
