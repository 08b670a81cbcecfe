"""Words with the same job in many languages and frameworks, so that what is learned from one carries to the rest.

They are features and decide nothing. A word matches by its first six letters, in any case, so "fabricante" and
"producent" cannot be among those for a brand: they would match "Fabric" and "Product".
"""

from rowsight.features.words import Lexicon

TEXT = Lexicon(
    {
        "currency": "usd eur gbp cad aud nzd chf jpy cny rmb inr rs rp idr vnd vnđ đ krw 원 sek nok dkk kr pln zł"
        " czk kč huf ft ron lei bgn лв rub руб р uah грн kzt тг тенге byn try tl brl mxn ars cop clp pen zar aed sar"
        " egp kwd qar pkr bdt tk lkr npr myr rm php thb บาท sgd hkd twd ngn kes ksh mad dh dt rsd din kn ils cfa"
        " fcfa تومان ریال ريال درهم جنيه ر сум сом euro euros",
        "buy": "cart basket bag buy add order warenkorb kaufen panier acheter ajouter carrito comprar añadir agregar"
        " carrello acquista aggiungi carrinho adicionar winkelwagen koszyka kup košíku koupit корзину купить кошик"
        " купити sepete satın keranjang beli giỏ mua カート 購入 购物车 购买 加入 장바구니 구매 سبد خرید السلة köp"
        " varukorg kosárba coș καλάθι",
        "action": "wishlist compare quick view details more select options choose share zoom remove close favorite"
        " merken vergleichen mehr voir plus ver más подробнее сравнить избранное xem więcej",
        "old_price": "was regular list original rrp msrp retail mrp uvp statt vorher avant antes prima listino"
        " adviesprijs старая gốc 原价 定価 通常 정가 원가 regularna původní reg ursprünglich originale",
        "new_price": "now sale special our current offer deal jetzt angebot ahora oferta promo soldes акция 现价"
        " 特価 할인가",
        "price": "price prices preis prix precio prezzo preço prijs cena цена ціна fiyat harga giá 価格 价格 售价"
        " 가격 판매가 قیمت السعر pris hinta preț τιμή",
        "saving": "save saving savings off discount coupon cashback sparen rabatt économisez remise ahorra descuento"
        " sconto desconto korting rabat sleva скидка выгода экономия знижка indirim diskon giảm 割引 优惠 할인 تخفیف"
        " خصم member members",
        "instalment": "month monthly mo installments instalments payments interest financing klarna afterpay affirm"
        " sezzle apr monat raten mois mensual cuotas meses rate parcelas juros rat мес рассрочка кредит taksit góp"
        " 分期 قسط",
        "shipping": "shipping delivery ships postage freight returns pickup versand lieferung livraison envío"
        " entrega spedizione frete verzending dostawa doprava доставка kargo ongkir giao 送料 配送 运费 배송 ارسال"
        " شحن",
        "unit": "per each ea oz lb kg ml count ct unit piece pack stück unité unidad шт кг szt ks",
        "from": "from starting starts ab dès partir desde vanaf od от від từ",
        "tax": "vat tax taxes incl excl gst mwst ttc ht iva btw dph ндс kdv 税込 税抜",
        "stock": "stock instock available availability left lager lieferbar verfügbar disponible disponibile"
        " disponível disponibilidad existencias estoque voorraad dostępny skladem наличии наличие наявності stokta"
        " stok tersedia còn 在庫 库存 有货 재고 موجود متوفر stoc διαθέσιμο",
        "sold_out": "sold out unavailable soldout preorder backorder ausverkauft épuisé rupture agotado esaurito"
        " esgotado uitverkocht brak niedostępny vyprodáno нет немає tükendi habis hết 売り切れ 完売 售罄 缺货 품절"
        " ناموجود pre vorbestellen précommande preventa przedsprzedaż предзаказ 予約 预售 예약",
        "sku": "sku item model code ref reference part mpn upc ean isbn gtin style article art artikelnummer nr no"
        " id référence réf código referencia codice kod kód артикул код модель kodu kode mã 品番 型番 货号 编号"
        " 상품코드 کد شناسه symbol indeks",
        "brand": "brand brands vendor manufacturer by maker marke hersteller marque marca merk"
        " marka značka výrobce бренд производитель виробник merek hiệu ブランド メーカー 品牌 브랜드 제조사 برند",
        "review": "review reviews ratings votes bewertungen avis reseñas opiniones valoraciones recensioni"
        " avaliações beoordelingen opinie opinii recenze hodnocení отзыв отзыва отзывов отзывы відгук відгуків yorum"
        " ulasan đánh レビュー 評価 评价 评论 리뷰 후기 نظر دیدگاه تقييم",
        "rating": "stars star rated rating sterne étoiles estrellas stelle estrelas sterren рейтинг оценка امتیاز ★ ☆",
        "description": "description overview about features beschreibung descripción descrizione descrição"
        " beschrijving opis popis описание опис açıklama deskripsi tả 説明 描述 详情 설명 توضیحات معرفی الوصف",
        "related": "related similar recommended recommendations also like recently viewed together bought pairs"
        " upsell ähnliche empfehlungen similaires aimerez relacionados similares correlati gerelateerde podobne"
        " polecane похожие рекомендуем схожі benzer terkait liên 関連 おすすめ 相关 推荐 관련 추천 مرتبط مشابه",
        "promoted": "sponsored ad advertisement featured bestsellers best popular trending top new latest gesponsert"
        " anzeige реклама хит новинки",
        "listing": "sort filter filters results showing products items sortieren ergebnisse trier résultats ordenar"
        " resultados sortuj сортировка сортировать фильтр товаров sırala urutkan xếp 並び 排序 정렬 مرتب",
        "site": "privacy terms copyright © cookies cookie policy contact login account newsletter subscribe faq home"
        " help sign impressum datenschutz kontakt accueil inicio контакты главная",
        "quantity": "quantity qty size color colour menge größe farbe quantité taille cantidad talla количество"
        " размер цвет",
        "total": "total subtotal checkout summe gesamt итого",
        "date": "jan january feb february mar march apr april may jun june jul july aug august sep sept september"
        " oct october nov november dec december ago yesterday today posted published updated januar februar märz"
        " juni juli oktober dezember janvier février enero febrero января февраля марта назад 年 月 日",
        "free": "free gratis gratuit kostenlos бесплатно miễn 無料 免费 무료 رایگان",
    }
)

NAMING = Lexicon(
    {
        "product": "product products prod goods produkt producto produit produto sanpham pdp",
        "item": "item card tile entry result post listing cell teaser hit row",
        "list": "list grid items results products collection catalog listings loop archive category search",
        "name": "name title titles heading headline ttl titre titulo nombre",
        "price": "price prices oldprice listprice wasprice saleprice newprice nowprice pricebox pricing money amount"
        " cost preis prix precio preco cena gia prc",
        "old": "old was compare regular original strike strikethrough through crossed before previous rrp msrp mrp"
        " retail del normal oldprice listprice wasprice origin market",
        "new": "sale special new now current final actual offer discounted reduced our saleprice newprice nowprice"
        " selling",
        "saving": "save saving savings discount percent percentage off coupon promo",
        "badge": "badge label tag flag ribbon sticker onsale",
        "cents": "fraction cents decimal decimals currency symbol whole sup",
        "unit": "unit per shipping delivery installment installments tax vat",
        "picture": "image img photo picture pic media figure",
        "gallery": "gallery zoom hero featured fotorama lightbox",
        "thumb": "thumb thumbs thumbnail thumbnails",
        "second": "hover secondary second back alt alternate rollover",
        "active": "active selected primary first front default main",
        "clone": "clone cloned duplicate",
        "slider": "slider carousel swiper slick owl slide slides flickity splide glide",
        "description": "description desc summary excerpt overview rte snippet abstract intro short subtitle",
        "content": "content text body details detail info information about",
        "brand": "brand vendor manufacturer maker designer byline",
        "sku": "sku mpn code model article articul ref reference number identifier",
        "stock": "stock availability available inventory instock outofstock soldout sold",
        "rating": "rating ratings star stars rate score average",
        "review": "review reviews comment comments testimonial testimonials yotpo jdgm bv feedback",
        "count": "count total num votes",
        "date": "date time datetime published posted",
        "related": "related recommend recommendations recs similar upsell upsells cross crosssell recently viewed"
        " also suggested suggestions complementary sponsored bestseller",
        "side": "sidebar aside widget side complementary",
        "menu": "nav navbar navigation menu menuitem megamenu dropdown submenu subnav drawer",
        "head": "header masthead topbar banner announcement",
        "foot": "footer contentinfo copyright foot",
        "crumb": "breadcrumb breadcrumbs crumb crumbs",
        "filter": "filter filters facet facets refinement sort sorting toolbar",
        "pager": "pagination pager paging pages",
        "dialog": "modal popup dialog overlay cookie consent quickview quick offcanvas tooltip",
        "cart": "cart minicart basket bag checkout buy purchase addtocart atc",
        "button": "btn button action actions wishlist share social",
        "option": "swatch swatches variant variants option options color colour size quantity qty",
        "hidden": "hidden sr visually offscreen screen reader hide invisible none clipped blind",
        "tab": "tab tabs tabpanel accordion collapse collapsible panel",
        "icon": "icon logo avatar fa",
        "blog": "blog news article story",
        "sticky": "sticky fixed floating mobile",
    }
)

ADDRESS = Lexicon(
    {
        "photo": "jpg jpeg webp avif",
        "png": "png",
        "drawing": "svg gif",
        "ornament": "logo icon icons sprite badge flag star stars rating payment avatar banner placeholder loading"
        " swatch",
        "small": "thumb thumbs thumbnail small tiny mini",
        "large": "large big zoom main hero original",
        "second": "hover rollover back alt",
        "product": "product products p dp item itm goods ip pd produkt producto detail details",
        "section": "category categories collections c cat tag tags brand brands vendors search page",
        "action": "cart wishlist compare login account add review reviews share mailto tel",
    }
)

TAGS = {
    "h1": ("h1",),
    "h2": ("h2",),
    "minor_heading": ("h3", "h4", "h5", "h6"),
    "link": ("a",),
    "paragraph": ("p",),
    "item": ("li", "dd"),
    "list": ("ul", "ol", "dl"),
    "table": ("table", "tbody"),
    "row": ("tr",),
    "cell": ("td",),
    "header_cell": ("th", "thead", "dt"),
    "strong": ("b", "strong"),
    "struck": ("del", "s", "strike"),
    "inserted": ("ins",),
    "small": ("small", "sup", "sub"),
    "button": ("button", "summary"),
    "label": ("label", "legend"),
    "form": ("form",),
    "navigation": ("nav",),
    "header": ("header",),
    "footer": ("footer",),
    "aside": ("aside", "dialog"),
    "main": ("main",),
    "article": ("article",),
    "section": ("section",),
    "time": ("time",),
    "span": ("span",),
    "division": ("div",),
    "bare_text": ("#text",),
    "background": ("#background",),
}
