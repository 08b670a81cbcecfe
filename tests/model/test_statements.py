"""What a text or its class states settles a field that the network doubts."""

import pytest

from tests.model.wishes import described, kinds


@kinds
@pytest.mark.parametrize(
    ("field", "markup", "wishes", "value"),
    [
        ("availability", "<i>Only 3 left</i>", {"Only 3 left": -3}, "in_stock"),
        ("availability", "<i>Only 3 left</i>", {"Only 3 left": -8}, None),
        ("availability", "<i>Engraving not available</i>", {"Engraving not available": -3}, None),
        ("availability", "<i>Più colori disponibili</i>", {"Più colori disponibili": -3}, None),
        ("availability", "<i>Disponibilité : épuisé</i>", {"Disponibilité : épuisé": -3}, "out_of_stock"),
        ("availability", '<i class="sr-only" style="opacity:0">Sold out</i>', {"Sold out": -3}, None),
        ("sku", "<i>No. 1</i>", {"No. 1": -3}, None),
        ("sku", "<i>Model: 3200L</i>", {"Model: 3200L": 3}, "3200L"),
        ("sku", "<i>Style: BA-5208</i>", {"Style: BA-5208": -3}, "BA-5208"),
        ("sku", "<i>BA-5208</i>", {"BA-5208": -3}, None),
        ("sku", "<b>SKU:</b> <i>K17</i> <b>MFR:</b> <i>88-203</i>", {"K17": 4, "88-203": 5}, "K17"),
        ("sku", "<i>44 mm</i> <i>K17</i>", {"44 mm": 8, "K17": 3}, "K17"),
        ("sku", "<i>EAN: 4006381333931</i> <i>SKU: K17</i>", {"EAN: 4006381333931": 4, "SKU: K17": 4}, "K17"),
        ("sku", "<b>SKU:</b> <i>JAN-2041</i>", {"JAN-2041": 4}, "JAN-2041"),
        ("availability", "<i>In stock</i> <i>Only 3 left</i>", {"In stock": 4, "Only 3 left": 3}, "in_stock"),
        ("sku", "<i>55 °C</i>", {"55 °C": 6}, None),
        ("availability", "<i>Sofort versandfertig</i>", {"Sofort versandfertig": -3}, "in_stock"),
        ("availability", "<i>Victime de son succès</i>", {"Victime de son succès": -3}, "out_of_stock"),
        ("sku", "<i>Jun 4, 2022</i>", {"Jun 4, 2022": 6}, None),
        ("sku", "Free returns with code <i>SHIP99</i>", {"SHIP99": 6}, None),
        ("sku", "Colour: <i>Olive B94</i>", {"Olive B94": 6}, None),
        ("sku", "<i>SKU: 500G</i>", {"SKU: 500G": 2}, "500G"),
    ],
)
def test_what_a_text_says_settles_a_doubtful_field(first_row, kind, field, markup, wishes, value):
    description = described(kind, "Steel kettle", f"<span>$40.00</span> {markup}")
    assert first_row(description, kind, {field: wishes}).get(field) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [("On backorder. More of these kettles are expected on 2 February.", "preorder"), ("Engraving available.", None)],
)
def test_a_first_sentence_may_state_the_stock(first_row, text, value):
    description = described("detail", "Steel kettle", f"<span>$40.00</span> <i>{text}</i>")
    assert first_row(description, "detail", {"availability": {text: -3}}).get("availability") == value


@pytest.mark.parametrize(
    ("text", "rating", "count"),
    [("★★★★★ 4,7 (213 Bewertungen)", 4.7, 213), ("5/5 Worth it", None, None), ("Page 1 of 22 reviews", None, None)],
)
def test_a_summary_of_the_reviews_settles_a_doubt(first_row, text, rating, count):
    description = described("detail", "Steel kettle", f"<b>$40.00</b> <i>{text}</i>")
    row = first_row(description, "detail", {"rating": {text: -3}, "review_count": {text: -3}})
    assert (row.get("rating"), row.get("review_count")) == (rating, count)


@pytest.mark.parametrize(
    ("field", "markup", "text", "value"),
    [
        ("rating", "<i>{}</i>", "Rated 4 out of 5 stars", 4),
        ("rating", "<i>{}</i>", "4.9/5.0", 4.9),
        ("rating", "<i>{}</i>", "2 of 5", None),
        ("rating", "<i>{}</i>", "Size 9.5/10", None),
        ("review_count", "<i>{}</i>", "5 on 22 reviews", 22),
        ("review_count", "<i>3.9 out of 5 stars</i> <u>{}</u>", "1,537", 1537),
        ("review_count", "<i>Colours</i> <u>{}</u>", "(12)", None),
        ("brand", "<i>{}</i>", "By Acme", "Acme"),
        ("brand", "<i>{}</i>", "Sold by Acme", None),
        ("brand", '<i class="product-vendor">{}</i>', "Acme", "Acme"),
        ("brand", "<i>{}</i>", "Acme", None),
        ("brand", '<i class="vendor-sku">{}</i>', "KX-4011", None),
        ("brand", '<i class="text-brand">{}</i>', "Free delivery", None),
        ("brand", '<i class="vendor-name">{}</i>', "Sold by: Kiln", None),
    ],
)
def test_a_cards_wording_or_class_settles_a_doubt(first_row, field, markup, text, value):
    description = described("list", "Steel kettle", f"<b>$40.00</b> {markup.format(text)}")
    assert first_row(description, "list", {"price": {"$40.00": 20}, field: {text: -4}}).get(field) == value


@kinds
def test_the_label_before_a_brand_does_not_gain_by_its_class(first_row, kind):
    description = described(kind, "Steel kettle", '<b>$40.00</b> <i class="brand">Brand:</i> <u>Acme</u>')
    assert first_row(description, kind, {"brand": {"Brand:": 1, "Acme": 6}})["brand"] == "Acme"
