"""Turns a user's pages into what training takes: labels from the user or from facts, fields and examples."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rowsight.features.describe import Description, describe
from rowsight.features.markup import read_facts
from rowsight.features.patterns import with_patterns
from rowsight.learn.evidence import HIDDEN, RULED_OUT, gather_evidence
from rowsight.learn.labels import LabelledPage
from rowsight.learn.pages import UserPage, without_markup
from rowsight.learn.training import Example
from rowsight.learn.weak import KnownProducts, weak_labels, with_related
from rowsight.model.graph import Labels
from rowsight.model.weights import Header
from rowsight.page.tree import build_tree

# An attribute that is named on fewer sites is a column of one site, which teaching already covers.
_ATTRIBUTE_SITES = 2
# Every field makes every page slower to read.
MAX_FIELDS = 32


@dataclass
class Lesson:
    page: LabelledPage
    description: Description
    weak: bool = False

    def example(self, header: Header, absent: Sequence[str] = (), *, partial: bool = False) -> Example:
        """Records lack the fields `absent` unless they are labelled. A `partial` list may have further records."""
        labels = self.page.labels.model_copy(update={"complete": [*self.page.labels.complete, *absent]})
        description = with_patterns(self.description, header.patterns)
        evidence = gather_evidence(description.nodes, labels, header.fields, regroups=header.method.regroups)
        columns = Labels(len(header.fields))
        if self.weak and labels.kind == "detail" and "regular_price" not in labels.records[0].fields:
            # The prices' block may reach to a regular price that no fact points to.
            evidence[:, columns.own_block] = HIDDEN
        if partial and labels.kind == "list":
            evidence[:, columns.main_region] = HIDDEN
            evidence[evidence[:, columns.main_record] == RULED_OUT, columns.main_record] = HIDDEN
        return Example(self.page.name, self.page.group, description.observation, description.names, evidence)


def lesson_of(page: LabelledPage) -> Lesson:
    return Lesson(page, describe(build_tree(page.snapshot)))


def weak_lesson(page: UserPage, catalog: KnownProducts) -> Lesson | None:
    """The model sees the page without its markup, or it would learn only to copy from there."""
    facts = read_facts(page.snapshot)
    if not (facts.products or "price" in facts.open_graph or catalog):
        return None
    snapshot = without_markup(page.snapshot)
    description = describe(build_tree(snapshot))
    labels = weak_labels(description, facts, catalog)
    if labels is None:
        return None
    return Lesson(LabelledPage(page.name, page.group, snapshot, labels), description, weak=True)


def for_beginners(lesson: Lesson) -> list[Lesson]:
    """A weak lesson's views for a model that knows nothing, and so must also be told where other records are.

    The second has no title or address. Those name the product on nearly all pages that have facts, but not on all.
    """
    page = replace(lesson.page, labels=with_related(lesson.description, lesson.page.labels))
    untitled = describe(build_tree(page.snapshot.model_copy(update={"title": "", "url": ""})))
    return [Lesson(page, description, weak=True) for description in (lesson.description, untitled)]


def own_attributes(lessons: Iterable[Lesson], known: list[str]) -> list[str]:
    """The further fields that the labels name on several sites. A gold file's `x_` columns are not meant as such."""
    sites = defaultdict(set)
    for lesson in lessons:
        for name in {name for record in lesson.page.labels.records for name in record.fields}:
            if name not in (*known, "currency") and not name.startswith("x_"):
                sites[name].add(lesson.page.group)
    ranked = sorted(sites, key=lambda name: (-len(sites[name]), name))
    return [name for name in ranked if len(sites[name]) >= _ATTRIBUTE_SITES][: max(MAX_FIELDS - len(known), 0)]


def by_page(examples: Iterable[Example]) -> list[list[Example]]:
    views = defaultdict(list)
    for example in examples:
        views[example.name].append(example)
    return list(views.values())
