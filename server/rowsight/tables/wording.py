"""Brands and SKUs without the words that introduce them."""

import re

BRAND_LABELS = (
    r"brands?(?: name)?|vendor|manufacturer|make|designer|marke|hersteller|marque|fabricant|marca|fabricante"
    r"|produttore|merk|marka|producent|značka|výrobce|márka|varumärke|бренд|производитель|виробник|торговая марка"
    r"|thương hiệu|merek|ブランド|メーカー|品牌|브랜드|제조사|برند|العلامة التجارية|الماركة"
)
SKU_LABELS = (
    r"(?:product |item |our )?sku|(?:produkt|bestell)[-. ]*(?:nummer|nr)|kod towaru|symbol produktu"
    r"|(?:item|product|article|style|stock|catalog(?:ue)?|part)[ .]*(?:number|no|nr|code|id"
    r"|#)|art(?:ikel)?[-. ]*(?:nummer|nr|no)|ref(?:erence|erencia|erência)?|réf(?:érence)?|c[oó]d(?:igo"
    r"|ice)?(?: articolo| prodotto)?|kod produktu|kód|cikkszám|артикул|арт|код(?: товар[ау])?|ürün kodu|stok kodu"
    r"|mã (?:sản phẩm|sp)|商品(?:番号|コード|编号)|品番|货号|상품 ?(?:코드|번호)|کد (?:کالا|محصول)|شناسه محصول"
)
_BRAND = re.compile(
    rf"(?:(?:{BRAND_LABELS}) ?[:：] ?|(?:shop all|more from|(?:sold |made |designed )?by|(?-i:von|par)) )(.+)"
    r"|(?:visit the|besuche den|visita la tienda de|visiter la boutique|visita lo store di) (.+?)(?:[- ]store)?",
    re.I,
)
_NAMED_BRAND = re.compile(rf"(?i:{BRAND_LABELS}) ?[:：] ?\w|[Bb]y [A-Z]")
_BRAND_LABEL = re.compile(rf"(?:{BRAND_LABELS}|by) ?[:：]|by|brands?|vendor", re.I)
# What shops put in the brand's place.
_NO_BRAND = re.compile(
    rf"uncategori[sz]ed|categor(?:y|ies)|sponsored|new|sale|n/a|pre.?order|sold out|[\W_]*|\(\d+\)"
    rf"|(?:{SKU_LABELS})\.? ?[:：#].*",
    re.I,
)
_SKU_LABEL = re.compile(
    rf"(?:{SKU_LABELS}|item|model(?: no| number)?|style|code|id|no|nr|upc|ean|mpn|asin|isbn|\w+ part)"
    r"(?:[.:：#№ ]*[:：#№] ?|\.? |\.(?=\d)|\.?$)",
    re.I,
)
# A maker's codes, such as a model number or an EAN, serve as the SKU only where the shop shows none of its own.
_SHOPS_LABEL = re.compile(
    rf"(?:(?:{SKU_LABELS})[.:：#№ ]+|(?:item|style) ?[:：#][ #]*|(?:no\.|nr\.|№) ?(?=0|\S{{4}})|#(?=\d{{5}}))\w", re.I
)
_BARCODE = re.compile(
    r"(?:kod |code |código )?(?:ean|gtin|upc|jan|isbn|barcode|штрих.?код|de barras)\W{0,3}\d[\d :-]{7,21}", re.I
)
_ANY_LABEL = re.compile(r"[^\d:：#№]{0,30}[:：#№][ :#]*")
_NEXT_LABEL = re.compile(r" ?[•|;] ?| (?:[^\W\d]+ ?){1,2}[:：#]")
_LONGEST, _LONGEST_BRAND = 120, 40


def is_no_brand(text: str) -> bool:
    return _NO_BRAND.fullmatch(text) is not None


def read_brand(text: str) -> str | None:
    if len(text) > _LONGEST or _BRAND_LABEL.fullmatch(text) or is_no_brand(text):
        return None
    found = _BRAND.fullmatch(text)
    return ((found[1] or found[2]) if found else text).strip(" |·•") or None


def calls_brand(text: str) -> bool:
    """Whether a text is a short one such as "Brand: Acme" or "By Acme". "Sold by" names a seller."""
    return len(text) <= _LONGEST_BRAND and _NAMED_BRAND.match(text) is not None


def calls_sku(text: str) -> bool:
    """Whether a text starts with a label for the shop's own code, and goes on."""
    return _SHOPS_LABEL.match(text) is not None


def calls_code(text: str) -> bool:
    """Whether a text starts with a label for any code, such as a model number."""
    return _SKU_LABEL.match(text) is not None


def is_barcode(text: str) -> bool:
    """Whether a text is a label such as "EAN" and its digits."""
    return _BARCODE.fullmatch(text) is not None


def read_sku(text: str) -> str | None:
    """The first code in the text, as text, so that leading zeros stay."""
    if len(text) > _LONGEST:
        return None
    if label := _SKU_LABEL.match(text) or _ANY_LABEL.match(text):
        text = text[label.end() :]
    code = _NEXT_LABEL.split(text, maxsplit=1)[0].strip(" ,:#")
    return code if any(map(str.isalnum, code)) and code.upper() != "N/A" else None
