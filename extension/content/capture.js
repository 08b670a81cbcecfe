// Reads the rendered page into a snapshot (docs/snapshot.md). It only reads, and it reads no form value.
// The extension injects this file and the headless browser evaluates it, so it has no imports.
// The walk keeps its own stack, so that collecting can pause it and leave the page's thread free.
(() => {
  const VERSION = 1;
  const MAX_NODES = 300_000;
  const [STRUCK, INVISIBLE, CLIPPED, FLOATING, SPACE_BEFORE, RAISED, LINE_BEFORE] = [1, 2, 4, 8, 16, 32, 64];
  const NEW_LINE = SPACE_BEFORE | LINE_BEFORE;

  const SKIPPED = new Set("script style noscript template link meta source track wbr rowsight-overlay".split(" "));
  // What is inside these is the user's input, or no text at all.
  const OPAQUE = new Set("input select textarea svg canvas video audio object embed img".split(" "));
  const KEPT_ATTRIBUTES = new Set(
    "id alt title role aria-label aria-hidden aria-colspan aria-rowspan itemprop datetime colspan rowspan scope rel type data-testid".split(
      " ",
    ),
  );
  const LAZY_SOURCE = /^data-(?:lazy-?|original-?|img-|image-)?(?:src|original|lazy|url|lazyload|echo)$/;
  const LAZY_BACKGROUND = /^data-(?:bg|bg-?(?:src|image|img)|background(?:-image)?|setbg)$/;
  const PLACEHOLDER =
    /^(?:data|blob|about):|(?:blank|spacer|pixel|transparent|lazy|loading|loader|1x1)[^/]*\.(?:gif|png|svg)/i;
  // Where scripts run, what `noscript` holds is text.
  const SPARE_SOURCE = /^\s*<img\s(?:(?:[^"'<>]|"[^"]*"|'[^']*')*?\s)?src=(?:"([^"]+)"|'([^']+)'|([^\s"'>]+))/i;
  const COUNTING_PIXEL = /display:\s*none|\s(?:width|height)=["']?[0-2]\b/;
  const MARKUP_TYPES = /Product|Offer|ItemList|Article|Posting|Recipe|Event/;
  const MARKUP_PROPERTIES =
    /^(?:name|price|lowPrice|priceCurrency|image|description|brand|sku|mpn|productID|availability|ratingValue|reviewCount|ratingCount)$/;
  const SHOWN = { opacityProperty: true, visibilityProperty: true };
  // Smaller backgrounds are icons.
  const MIN_BACKGROUND = 40;
  // A line through a price is set on the price or just above it.
  const STRIKE_REACH = 4;
  // Nodes read between two chances to pause: a fraction of a millisecond.
  const STEP = 64;

  /**
   * @typedef {{left: number, top: number, right: number, bottom: number}} Edges
   * @typedef {object} Level An element on the way down, with what its descendants inherit or may ask for.
   * @property {Element} element
   * @property {CSSStyleDeclaration} style
   * @property {Edges} rect
   * @property {Level | null} above
   * @property {number} index
   * @property {number} flags
   * @property {number} x Add this to a client position to get the position in the document.
   * @property {number} y
   * @property {Edges | null} clip The clip that is known to cut this element.
   * @property {Edges | null | undefined} inner The clip for its content, once looked up.
   * @property {boolean | undefined} struck
   * @property {number} edge The gap that its start and its end make between texts.
   * @property {Node | null} next The child to read next.
   * @property {Node[] | null} queue Those after it, last first, where they are not its siblings (a slot, a frame).
   */

  /** @param {string} address @param {Element} element */
  function absolute(address, element) {
    const url = URL.parse(address.replace("{width}", "800"), element.baseURI);
    return url?.protocol.startsWith("http") || url?.protocol === "file:" ? url.href : "";
  }

  /** The largest candidate of a `srcset`. @param {string | null | undefined} set */
  function largest(set) {
    if (!set) return "";
    let [best, bestSize] = ["", -1];
    for (const [, address, size] of set.matchAll(
      /(?:^|[\s,])([^\s,]\S*[^\s,])(?:\s+([\d.]+)[wxh])?(?=\s*,|\s*$|\s)/g,
    )) {
      if (Number(size ?? 1) > bestSize && !PLACEHOLDER.test(address)) [best, bestSize] = [address, Number(size ?? 1)];
    }
    return best;
  }

  /** The picture's real address, loaded or not. @param {Element} image @param {string} lazy */
  function pictureAddress(image, lazy) {
    if (lazy && !PLACEHOLDER.test(lazy)) return absolute(lazy, image);
    const source = largest(image.getAttribute("data-srcset")) || image.getAttribute("src");
    if (source && !PLACEHOLDER.test(source)) return absolute(source, image);
    const holders = [image, ...(image.closest("picture")?.querySelectorAll("source") ?? [])];
    for (const holder of holders) {
      const address = largest(holder.getAttribute("data-srcset")) || largest(holder.getAttribute("srcset"));
      if (address) return absolute(address, image);
    }
    return spareAddress(image);
  }

  /** The address of the copy in a `noscript` after a placeholder. @param {Element} image */
  function spareAddress(image) {
    const next = (image.closest("picture") ?? image).nextElementSibling;
    if (next?.localName !== "noscript" || COUNTING_PIXEL.test(next.innerHTML)) return "";
    const address = (SPARE_SOURCE.exec(next.innerHTML)?.slice(1).join("") ?? "").replace(/&(?:amp|#0*38);/g, "&");
    // A page may forbid parsing markup from a string, so an address with other entities is given up.
    return address && !PLACEHOLDER.test(address) && !/&#?\w+;/.test(address) ? absolute(address, image) : "";
  }

  /** @param {Edges} inner @param {Edges} outer */
  const within = (inner, outer) =>
    inner.left > outer.left - 2 &&
    inner.right < outer.right + 2 &&
    inner.top > outer.top - 2 &&
    inner.bottom < outer.bottom + 2;

  /** Whether no more than a sliver of the box shows. @param {Edges} box @param {Edges} clip */
  function cutOff(box, clip) {
    const width = Math.min(box.right, clip.right) - Math.max(box.left, clip.left);
    const height = Math.min(box.bottom, clip.bottom) - Math.max(box.top, clip.top);
    return (
      width < 0 || height < 0 || (width < 3 && box.right - box.left > 15) || (height < 3 && box.bottom - box.top > 8)
    );
  }

  /**
   * The area to which a level and its ancestors confine their content. Reading `overflow` costs as much as reading a
   * box, so it is done only above a box that leaves its parent.
   * @param {Level} level @returns {Edges | null}
   */
  function innerClip(level) {
    if (level.inner !== undefined) return level.inner;
    // The body's overflow belongs to the window, and pages lock it while a banner is up.
    if (!level.above) return null;
    const entersFixed = level.flags & FLOATING && !(level.above.flags & FLOATING);
    const outer = entersFixed ? null : innerClip(level.above);
    const { rect, style } = level;
    const overflow = style.overflow;
    level.inner = outer;
    if (overflow !== "visible" && style.display !== "contents") {
      const [across, down = across] = overflow.split(" ").map((value) => value === "hidden" || value === "clip");
      // What scrolls can be reached, wherever the ancestors end.
      const scrolls = /auto|scroll/.test(overflow);
      const open = scrolls || !outer ? { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 } : outer;
      level.inner = {
        left: across ? Math.max(rect.left, open.left) : open.left,
        right: across ? Math.min(rect.right, open.right) : open.right,
        top: down ? Math.max(rect.top, open.top) : open.top,
        bottom: down ? Math.min(rect.bottom, open.bottom) : open.bottom,
      };
    }
    return level.inner;
  }

  /** `text-decoration` is drawn through descendants but not inherited. @param {Level | null} level */
  function isStruck(level) {
    for (let reach = 0; level && reach < STRIKE_REACH; reach++, level = level.above) {
      level.struck ??= level.style.textDecorationLine.includes("line-through");
      if (level.struck) return true;
    }
    return false;
  }

  /** @param {Element} element @param {string} tag @returns {ShadowRoot | null} */
  function shadowRootOf(element, tag) {
    if (element.shadowRoot || !tag.includes("-")) return element.shadowRoot;
    // Only an extension sees closed roots: Firefox by a property, Chromium by a call that throws outside HTML.
    if ("openOrClosedShadowRoot" in element) return /** @type {ShadowRoot | null} */ (element.openOrClosedShadowRoot);
    return (element instanceof HTMLElement && globalThis.chrome?.dom?.openOrClosedShadowRoot(element)) || null;
  }

  function* readMarkup() {
    /** @type {{json_ld: string[], meta: Record<string, string>, microdata: [string, string][]}} */
    const markup = { json_ld: [], meta: {}, microdata: [] };
    for (const script of document.getElementsByTagName("script")) {
      if (script.type === "application/ld+json" && MARKUP_TYPES.test(script.text))
        markup.json_ld.push(script.text.toWellFormed());
    }
    for (const meta of document.getElementsByTagName("meta")) {
      const name = (meta.getAttribute("property") ?? meta.name).toLowerCase();
      if (/^(?:(?:og|product):[\w:]+|description)$/.test(name)) markup.meta[name] ??= meta.content.toWellFormed();
    }
    let read = 0;
    for (const item of document.querySelectorAll("[itemprop],[itemtype]")) {
      if (read++ % STEP === 0) yield;
      const name = item.getAttribute("itemprop") ?? "";
      const type = item.getAttribute("itemtype");
      if (type) markup.microdata.push(["@type", type.toWellFormed()]);
      if (type || !MARKUP_PROPERTIES.test(name) || item.matches("input,textarea,select,script,:read-write")) continue;
      const stated =
        item.getAttribute("content") ??
        item.getAttribute("src") ??
        (item.localName === "link" ? item.getAttribute("href") : null);
      const value = stated ?? (item.firstElementChild ? "" : (item.textContent ?? "").trim());
      if (value) markup.microdata.push([name, value.toWellFormed()]);
    }
    return markup;
  }

  /**
   * Reads the page, yielding wherever it may be paused. The page must not scroll or change meanwhile.
   * In the result, `nodes[i]` is the live element or text behind the snapshot's node `i`.
   */
  function* captureInSteps() {
    if (!document.body) throw new Error("This document has no body to read.");
    /** @type {Map<string, number>} */
    const strings = new Map([["", 0]]);
    /** @type {Map<string, number>} */
    const colors = new Map();
    /** @type {Node[]} */
    const nodes = [];
    /** @type {string[]} */
    const skippedFrames = [];
    const [parent, tags, classes, texts, flags, fontSize, fontWeight, color, box, owner, names, values] = Array.from(
      { length: 12 },
      () => /** @type {number[]} */ ([]),
    );
    /** The elements whose children are being read, outermost first. @type {Level[]} */
    const open = [];
    const range = document.createRange();
    const [viewWidth, viewHeight] = [innerWidth, innerHeight];
    let gap = NEW_LINE;

    /** @param {string} raw */
    function intern(raw) {
      let index = strings.get(raw);
      if (index !== undefined) return index;
      if (!raw.isWellFormed()) return intern(raw.toWellFormed());
      index = strings.size;
      strings.set(raw, index);
      return index;
    }

    /** @param {number} index @param {string} name @param {string | null} value */
    function addAttribute(index, name, value) {
      if (!value) return;
      owner.push(index);
      names.push(intern(name));
      values.push(intern(value));
    }

    /** @param {Node} node @param {number} above @param {string} tag @param {Edges} rect @param {Level} level */
    function addNode(node, above, tag, rect, level) {
      if (nodes.length === MAX_NODES) {
        throw new Error(`The page has more than ${MAX_NODES.toLocaleString("en")} nodes, which is Rowsight's limit.`);
      }
      const { left, top, right, bottom } = rect;
      parent.push(above);
      tags.push(intern(tag));
      classes.push(0);
      texts.push(0);
      flags.push(level.flags | (level.clip && cutOff(rect, level.clip) ? CLIPPED : 0));
      fontSize.push(0);
      fontWeight.push(0);
      color.push(0);
      box.push(
        Math.round(left + level.x),
        Math.round(top + level.y),
        Math.round(right - left),
        Math.round(bottom - top),
      );
      return nodes.push(node) - 1;
    }

    /** @param {number} index @param {Level} level */
    function markInvisible(index, level) {
      if (!level.element.checkVisibility(SHOWN) && level.style.display !== "contents") flags[index] |= INVISIBLE;
    }

    /** @param {number} index @param {string} raw @param {string} trimmed @param {Level} level */
    function setText(index, raw, trimmed, level) {
      const { style } = level;
      texts[index] = intern(/[^\S ]| {2}/.test(trimmed) ? trimmed.replace(/\s+/g, " ") : trimmed);
      flags[index] |= gap | (raw[0] === trimmed[0] ? 0 : SPACE_BEFORE);
      gap = raw[raw.length - 1] === trimmed[trimmed.length - 1] ? 0 : SPACE_BEFORE;
      fontSize[index] = Math.round(Number.parseFloat(style.fontSize)) || 0;
      fontWeight[index] = Number(style.fontWeight) | 0;
      const ink = style.color;
      if (!colors.has(ink)) {
        const [red = 0, green = 0, blue = 0] = ink.startsWith("rgb") ? (ink.match(/\d+/g) ?? []).map(Number) : [];
        colors.set(ink, (red << 16) | (green << 8) | blue);
      }
      color[index] = colors.get(ink) ?? 0;
      markInvisible(index, level);
      if (trimmed.length < 60 && /\p{Nd}/u.test(trimmed)) {
        if (isStruck(level)) flags[index] |= STRUCK;
        if (trimmed.length < 4 && /super|top/.test(style.verticalAlign)) flags[index] |= RAISED;
      }
    }

    /** @param {Text} node @param {Level} level */
    function visitText(node, level) {
      const raw = node.data;
      const trimmed = raw.trim();
      if (trimmed) {
        range.selectNodeContents(node);
        setText(addNode(node, level.index, "#text", range.getBoundingClientRect(), level), raw, trimmed, level);
      } else if (raw) gap |= SPACE_BEFORE;
    }

    /** The level under which a frame's body is read. @param {HTMLIFrameElement} frame @param {Level} level */
    function frameLevel(frame, level) {
      const { rect } = level;
      const body = frame.contentDocument?.body;
      if (body) {
        const [x, y] = [level.x + rect.left + frame.clientLeft, level.y + rect.top + frame.clientTop];
        return { ...level, x, y, above: null, clip: null, inner: null, next: body, queue: [] };
      }
      if (rect.right - rect.left >= 200 && rect.bottom - rect.top >= 200) {
        skippedFrames.push(frame.src.split(/[?#]/)[0].toWellFormed());
      }
      return level;
    }

    /**
     * Copies the allow-listed attributes.
     * @param {Element} element @param {string} tag @param {number} index
     * @returns {string | null} A picture address that waits in a lazy-loading attribute; null on an editable element.
     */
    function readAttributes(element, tag, index) {
      /** @type {string | null} */
      let lazy = "";
      if (!element.hasAttributes()) return lazy;
      for (const name of element.getAttributeNames()) {
        if (name === "class") classes[index] = intern(element.getAttribute(name) ?? "");
        else if (KEPT_ATTRIBUTES.has(name)) addAttribute(index, name, element.getAttribute(name));
        else if (name === "href" && tag === "a") {
          const address = /** @type {HTMLAnchorElement} */ (element).href;
          if (/^(?:https?|file|mailto|tel):/.test(address)) addAttribute(index, name, address);
        } else if (name === "contenteditable") {
          if (/** @type {HTMLElement} */ (element).isContentEditable) lazy = null;
        } else if (lazy === "" && name[0] === "d" && (tag === "img" ? LAZY_SOURCE : LAZY_BACKGROUND).test(name)) {
          lazy = element.getAttribute(name) ?? "";
        }
      }
      return lazy;
    }

    /** Adds the element, and leaves it open if it has children. @param {Element} element @param {Level | null} above */
    function visit(element, above) {
      const tag = element.localName;
      if (SKIPPED.has(tag)) return;
      if (tag === "br") {
        gap = NEW_LINE;
        return;
      }
      const style = getComputedStyle(element);
      const display = style.display;
      if (display === "none" && above) return;
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const rect = { left, top, right, bottom };
      const inline = display === "inline" || display === "contents";
      /** @type {Level} */
      const level = {
        element,
        style,
        rect: display === "contents" && above ? above.rect : rect,
        above,
        index: nodes.length,
        flags: above?.flags ?? 0,
        x: above?.x ?? scrollX,
        y: above?.y ?? scrollY,
        clip: above?.clip ?? null,
        inner: undefined,
        struck: undefined,
        edge: inline || display.startsWith("inline") ? 0 : NEW_LINE,
        next: null,
        queue: null,
      };
      if (above && !inline && !level.flags && top < viewHeight && bottom >= 0 && style.position === "fixed") {
        // Placed as if the page were not scrolled, so that scrolling does not change the snapshot.
        Object.assign(level, { flags: FLOATING, x: 0, y: 0, clip: null });
      } else if (above && !within(level.rect, above.rect)) level.clip = innerClip(above);
      const index = addNode(element, above?.index ?? -1, tag, rect, level);
      const lazy = readAttributes(element, tag, index);
      gap |= level.edge;

      if (OPAQUE.has(tag) || lazy === null) {
        if (tag === "img") addAttribute(index, "src", pictureAddress(element, lazy ?? ""));
        if (tag === "video" && element.hasAttribute("poster"))
          addAttribute(index, "src", absolute(element.getAttribute("poster") ?? "", element));
        if (tag === "img" || tag === "input" || tag === "select") markInvisible(index, level);
        return;
      }
      const [width, height] = [right - left, bottom - top];
      if (above && (lazy || (width >= MIN_BACKGROUND && height >= MIN_BACKGROUND && width < 4 * height))) {
        const address = lazy || /url\("(?!data:)([^"]+)/.exec(style.backgroundImage)?.[1];
        if (address)
          addAttribute(addNode(element, index, "#background", rect, level), "src", absolute(address, element));
      }
      enter(level, tag);
    }

    /** Finds what an element shows. A lone text becomes its own; anything else waits for `step`. @param {Level} level @param {string} tag */
    function enter(level, tag) {
      const { element, index } = level;
      if (tag === "iframe" || tag === "frame") {
        open.push(frameLevel(/** @type {HTMLIFrameElement} */ (element), level));
        return;
      }
      if (tag === "slot") {
        const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes().reverse();
        level.next = assigned.pop() ?? null;
        if (level.next) level.queue = assigned;
      }
      const first = level.next ?? (shadowRootOf(element, tag) ?? element).firstChild;
      if (first && !level.queue && first.nodeType === 3 && !first.nextSibling && nodes.length === index + 1) {
        const raw = /** @type {Text} */ (first).data;
        const trimmed = raw.trim();
        if (trimmed) setText(index, raw, trimmed, level);
        gap |= level.edge | (trimmed ? 0 : SPACE_BEFORE);
      } else if (first) {
        level.next = first;
        open.push(level);
      }
    }

    function step() {
      for (let left = STEP; left && open.length; left--) {
        const level = open[open.length - 1];
        const node = level.next;
        if (!node) {
          gap |= level.edge;
          open.pop();
          continue;
        }
        level.next = level.queue ? (level.queue.pop() ?? null) : node.nextSibling;
        const type = node.nodeType;
        if (type === 1) visit(/** @type {Element} */ (node), level);
        else if (type === 3) visitText(/** @type {Text} */ (node), level);
      }
    }

    visit(document.body, null);
    while (open.length) yield step();
    const markup = yield* readMarkup();
    const snapshot = {
      version: VERSION,
      route: "browser",
      url: location.href,
      title: document.title.toWellFormed(),
      lang: document.documentElement.lang.toWellFormed(),
      captured_at: new Date().toISOString(),
      viewport: [viewWidth, viewHeight],
      strings: [...strings.keys()],
      parent,
      tag: tags,
      classes,
      text: texts,
      flags,
      font_size: fontSize,
      font_weight: fontWeight,
      color,
      box,
      attributes: { node: owner, name: names, value: values },
      markup,
      skipped_frames: skippedFrames,
    };
    return { snapshot, nodes };
  }

  globalThis.rowsightCaptureInSteps = captureInSteps;
  globalThis.rowsightCapture = () => {
    const steps = captureInSteps();
    for (;;) {
      const { done, value } = steps.next();
      if (done) return value;
    }
  };
})();
