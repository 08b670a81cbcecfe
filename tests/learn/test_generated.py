import json

import pytest
from lxml import html

from rowsight.learn.corpus import View, labelled_pages, read_corpus
from rowsight.learn.generated import write_pages
from rowsight.learn.generated.pages import generate_page
from rowsight.learn.generated.site import LANGUAGES, word_lists
from rowsight.learn.recipe import GENERATED


def test_a_page_depends_only_on_seed_and_number(tmp_path):
    for name, count, seed in [("few", 2, 1), ("more", 4, 1), ("other", 2, 2)]:
        write_pages(tmp_path / name, count, seed)
    few, more, other = ([f.read_bytes() for f in sorted((tmp_path / n).iterdir())] for n in ("few", "more", "other"))
    assert few == more[:4]
    assert not set(few) & set(other)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_every_word_list(language):
    assert set(word_lists("en")) - {"month"} <= set(word_lists(language))


def test_labels_point_at_their_values():
    kinds = set()
    for number in range(GENERATED):
        page, gold = generate_page(0, number)
        tree = html.document_fromstring(page).getroottree()
        kinds.add(gold["kind"])
        main = [record for record in gold["records"] if record["role"] == "main"]
        assert min(len(main), 2) == {"none": 0, "detail": 1, "list": 2}[gold["kind"]], number
        for record in gold["records"]:
            fields = record["fields"]
            for name, label in fields.items():
                (element,) = tree.xpath(label["xpath"])
                if "urls" in label:
                    assert label["urls"][0].endswith(element.get("src" if name == "image" else "href")), number
                else:
                    shown = element.text_content() or element.get("aria-label") or element.get("title")
                    assert shown == label["text"], (number, json.dumps(label))
                assert not record["roots"] or label["xpath"].startswith(tuple(record["roots"])), number
            if "regular_price" in fields:
                assert fields["regular_price"]["amount"] > fields["price"]["amount"], number
    assert kinds == {"list", "detail", "none"}


def test_pages_are_read_as_a_corpus(tmp_path):
    write_pages(tmp_path, 12, 3)
    pages = list(labelled_pages(read_corpus(tmp_path), View.HTML))
    names = [record.fields["name"][0].node for page in pages for record in page.labels.records]
    assert len(pages) == 12
    assert min(names) >= 0
