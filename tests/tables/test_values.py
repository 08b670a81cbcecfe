import pytest

from rowsight.page.html import html_snapshot
from tests.tables.marked import columns_of, page

CASES = {
    "brand": {
        "Visit the Ninja Store": "Ninja",
        "Brand: Acme": "Acme",
        "By Ebern Designs": "Ebern Designs",
        "Marke: Fissler": "Fissler",
        "Brandix": "Brandix",
        "Von Holzen": "Von Holzen",
        "Brand:": None,
        "New Balance": "New Balance",
        "No. 21": "No. 21",
        "REF Stockholm": "REF Stockholm",
        "PRE-ORDER": None,
        "Uncategorized": None,
        "SKU: 573-C": None,
    },
    "sku": {
        "SKU: 00123": "00123",
        "Item # 101095": "101095",
        "Art.-Nr.: 0815-B": "0815-B",
        "Артикул 1234567": "1234567",
        "REF. LA-276": "LA-276",
        "Product Sku: 42412205 ; Color Code: 070": "42412205",
        "REF-2210": "REF-2210",
        "NOVA-12": "NOVA-12",
        "<span>SKU: A7</span><span>MFR: 73</span>": "A7",
        "SKU: N/A": None,
        "SKU:": None,
    },
    "availability": {
        "In stock (3)": "in_stock",
        "Only 3 left!": "in_stock",
        "Not in stock": "out_of_stock",
        "0 in stock": "out_of_stock",
        "10 in stock": "in_stock",
        "Available for pre-order": "preorder",
        "Nicht mehr lieferbar": "out_of_stock",
        "Sofort lieferbar": "in_stock",
        "Disponibilité : épuisé": "out_of_stock",
        "No disponible": "out_of_stock",
        "Нет в наличии": "out_of_stock",
        "В наявності": "in_stock",
        "ناموجود": "out_of_stock",
        "Quedan 9 unidades": "in_stock",
        "Zostało 15 szt.": "in_stock",
        "5개 남음": "in_stock",
        "在庫あり": "in_stock",
        "품절": "out_of_stock",
        "Disponibilité :": None,
        "Add to cart": None,
        "Available in store": "in_stock",
        "Not available in store": "out_of_stock",
        "Not available in your region": "out_of_stock",
        "Available in 2 weeks": None,
        "Available in five sizes": None,
        "Financing not available": None,
        "Pickup available at Mill Lane": None,
        "Available in all stores": "in_stock",
        "Not yet available in your region": "out_of_stock",
        "In stock, pickup available": "in_stock",
        "In stock. Sold out in blue.": "in_stock",
        "Only 2 left! Further units are on backorder.": "in_stock",
        "In stock and ready to ship. Clay is sold out.": "in_stock",
        "The 2021 is in stock. The 2020 has sold out.": None,
        "14 in stock (can be backordered)": "in_stock",
        "Can be backordered": "preorder",
        "Disponible. Sur commande": "preorder",
        "Verfügbar: 15. Oktober (Vorbestellung)": "preorder",
        "Auf Lager: 0. Ausverkauft": "out_of_stock",
        "Hurry! Only 2 left.": "in_stock",
        "Pre-order: ships when available": "preorder",
        "Vorbestellung – Versand sobald verfügbar": "preorder",
        "Notify me when this product is available": "out_of_stock",
        "Avvisami quando torna disponibile": "out_of_stock",
        "Me prévenir dès qu'il est disponible": "out_of_stock",
        "Benachrichtigen, wenn wieder verfügbar": "out_of_stock",
    },
    "rating": {
        "4.1 out of 5 stars": 4.1,
        "4,5 von 5 Sternen": 4.5,
        "5つ星のうち4.3": 4.3,
        "(12) 4.5": 4.5,
        "9.3 (2.8M)": 9.3,
        "4 on 3 reviews": 4,
        "۳.۷ (۳)": 3.7,
        "★★★★☆": 4,
        "★★★★★": None,
        "7 reviews": None,
        "1.1K": None,
        "8.9 Superb": 8.9,
        "90%": 90,
        "1.5 L": None,
        "-25%": None,
        "Ends 7:50": None,
    },
    "review_count": {
        "(5,275)": 5275,
        "1.234 Bewertungen": 1234,
        "4.9 • 4 862 отзыва": 4862,
        "4.6 out of 5 Stars. 3323 reviews": 3323,
        "Rated 4.5 out of 5 stars.26 total votes": 26,
        "4.5 (53.5K)": 53500,
        "후기 91": 91,
        "No reviews yet": 0,
        "4.5 out of 5": None,
        "4.5": None,
        "487": 487,
        "8.7K": 8700,
        "12 omtaler": 12,
        "12人评价": 12,
        "2.8M": 2800000,
        "1,135 miles": None,
        "511-KM32F411": None,
        "Bewertungen: 31": 31,
        "4.5 out of 5 stars 212": 212,
        "17 Colors": None,
        "500g": None,
        "39 вопросов": None,
    },
    "date": {
        "Dec 4, 2018": "2018-12-04",
        "Posted on 1st May 2015": "2015-05-01",
        "3. März 2021": "2021-03-03",
        "7 de junio de 2020": "2020-06-07",
        "12 января 2024": "2024-01-12",
        "2024年3月5日": "2024-03-05",
        "03.04.2020": "2020-04-03",
        "21/07/2016": "2016-07-21",
        "03/19/2024 2:05 PM": "2024-03-19T14:05",
        "03/04/2020": "03/04/2020",
        "30 February 2020": "30 February 2020",
        "3–5 May 2024": "3–5 May 2024",
        "June 1": "June 1",
        "607-555-0100": None,
        "2796x1290": None,
        "›": None,
        "(pdf, 429 KB)": None,
        "2 days ago": "2 days ago",
    },
}


def read(field, markup, around=""):
    return columns_of(html_snapshot(page(f'<div data-testid="{field}">{markup}</div>{around}'))).get(field, [None])[0]


@pytest.mark.parametrize(("field", "text"), [(field, text) for field, cases in CASES.items() for text in cases])
def test_text(field, text):
    assert read(field, text) == CASES[field][text]


def test_other_dates_settle_the_order_of_day_and_month():
    assert read("date", "03/04/2020", "<p>25/04/2020</p>") == "2020-04-03"
    assert read("date", "03/04/2020", "<p>04/25/2020</p>") == "2020-03-04"


def test_a_datetime_counts_only_if_it_is_the_day_shown():
    assert read("date", '<time datetime="2025-06-01">June 1</time>') == "2025-06-01"
    assert read("date", '<time datetime="2025-06-09">June 1</time>') == "June 1"
    assert read("date", '<time datetime="2025-06-01T08:00">1 hour ago</time>') == "1 hour ago"


def test_the_number_of_a_percentage_is_no_count():
    markup = '<p>-<b data-testid="review_count">17</b>%</p>'
    assert "review_count" not in columns_of(html_snapshot(page(markup)))


def test_stars_are_read_from_their_label():
    assert read("rating", '<span aria-label="Rated 4.5 out of 5"><i></i><i></i></span><a href="/r">(7)</a>') == 4.5


@pytest.mark.parametrize(
    ("markup", "name"),
    [
        ("<h1>Walnut Desk</h1><h1>Walnut Desk</h1>", "Walnut Desk"),
        ("<b>Walnut Desk</b><b>Walnut Desk</b>", "Walnut Desk"),
        ("<b>Bora</b> <b>Bora</b>", "Bora Bora"),
        ("New York New York", "New York New York"),
    ],
)
def test_a_name_that_stands_twice_in_its_block_is_read_once(markup, name):
    assert read("name", markup) == name


def test_a_shortened_name_is_completed_from_its_tooltip():
    assert (
        read("name", '<a href="/a" title="Walnut Desk with Two Drawers">Walnut Desk wi…</a>')
        == "Walnut Desk with Two Drawers"
    )


@pytest.mark.parametrize(
    ("texts", "are_counts"),
    [
        ("1 2 3 4 5 6", False),
        ("(1994) (2008) (1972) (2001) (2019)", False),
        ("(1994) (12) (1972) (3) (2019)", True),
        ("3 4 1 2 9 10", True),
    ],
    ids=["ranks", "years", "large-counts", "small-counts"],
)
def test_ranks_and_years_are_no_counts_of_reviews(texts, are_counts):
    card = '<li data-testid="record"><h2 data-testid="name">Film</h2><p data-testid="review_count">{}</p></li>'
    columns = columns_of(html_snapshot(page(f"<ul>{''.join(map(card.format, texts.split()))}</ul>")))
    assert ("review_count" in columns) == are_counts
    assert len(columns) == 2, "the numbers stay, in a further column"
