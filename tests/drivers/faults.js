export default async (isCramped) => {
  // Until the cards have been fitted to this size, and again if that has resized their places.
  for (const _fitting of [1, 2]) await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  // A card on its way is not where it will lie.
  for (const motion of document.getAnimations()) {
    if (motion.effect.getComputedTiming().endTime < Infinity) motion.finish();
  }
  // What lies inside a button takes no pointer, but it can cover or be covered.
  document.adoptedStyleSheets = [await new CSSStyleSheet().replace("button * { pointer-events: auto }")];
  const front = ["dialog[open]", "#doubt", "#moment", "body"].map((part) => document.querySelector(part)).find(Boolean);
  const box = (element) => element.getBoundingClientRect();
  const isSeen = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !element.closest(".unseen");
  const visible = (selector) => [...front.querySelectorAll(selector)].filter(isSeen);
  const found = new Set();
  const note = (fault, element) => found.add(`${fault}: ${element.outerHTML.replace(/\s+/g, " ").slice(0, 130)}`);
  const sticky = ".ending .foot, .lobby .foot, .stepping";
  const isTransient = (element) => element.closest(".asking, .behind, .toast");

  // Something that lies inside `element`. What scrolling up or down brings into view is not cut.
  function look(rect, element, isItself) {
    let isInView = rect.top >= 0 && rect.bottom <= innerHeight;
    let [scrolls, isLoose] = [false, false];
    if (rect.left < -1 || rect.right > innerWidth + 1) return note("off the side", element);
    for (let holder = element; holder !== document.body; holder = holder.parentElement) {
      const { display, overflowX, overflowY, position } = getComputedStyle(holder);
      if (display === "contents" || (isLoose && position === "static")) continue;
      isLoose = position === "absolute";
      const { left, right, top, bottom } = box(holder);
      const slack = rect.height / 5; // a line's box is higher than its letters
      const isBeside = rect.left < left - 1 || rect.right > right + 1;
      const isBeyond = rect.top + slack < top || rect.bottom - slack > bottom;
      const encloses = holder.matches("button, .button, .sheet, .panel, .bank, .bar");
      if (isBeside && (encloses || overflowX !== "visible")) return note("cut at the side", element);
      if (isBeyond && overflowY === "auto") [scrolls, isInView] = [true, false];
      else if (isBeyond && !scrolls && (encloses || overflowY !== "visible")) return note("cut", element);
      if (position === "fixed") break;
    }
    const inset = Math.min(3, rect.width / 2);
    const across = isInView ? [rect.left + inset, (rect.left + rect.right) / 2, rect.right - inset] : [];
    for (const [x, y] of across.flatMap((x) => [.3, .7].map((part) => [x, rect.top + part * rect.height]))) {
      const hit = document.elementFromPoint(x, y);
      const isScrolledUnder = hit?.closest(sticky) && !element.closest(sticky);
      // A large letter's box reaches beyond its line, where it paints nothing.
      const isOverhang = hit && (y < box(hit).top || y > box(hit).bottom);
      if (hit && !isOverhang && !isItself(hit) && !isTransient(hit) && !isScrolledUnder) {
        note(`covered by ${hit.tagName}`, element);
      }
    }
  }

  const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, element, range] = [texts.currentNode, texts.currentNode.parentElement, new Range()];
    if (!text.data.trim() || !isSeen(element) || element.closest("option, kbd, .toast")) continue;
    // Only a name or an address may be too long for its line.
    const mayBreak = isCramped || element.closest("bdi, .address");
    for (const { index, 0: word } of mayBreak ? [] : text.data.matchAll(/[\p{L}\d]+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) note(`${word} is broken`, element);
    }
    range.selectNodeContents(text);
    for (const rect of range.getClientRects()) {
      if (rect.width > 1) look(rect, element, (hit) => element.contains(hit) || hit.contains(element));
    }
  }
  // Where rank and suit stand on a card, in the largest print that its kind has.
  for (const card of visible(".hand .card")) {
    card.style.setProperty("--tilt", 0); // a tilted card's box is larger than the card
    const { x, y, width, height } = box(card);
    const wide = getComputedStyle(card).backgroundPositionX === "0%" ? .48 : .72;
    for (const [top, bottom] of [[.1, .4], [.5, .7], [.76, .88]]) {
      look(new DOMRect(x, y + top * height, wide * width, (bottom - top) * height), card, (hit) => card.contains(hit));
    }
    if (width < 24 && !isCramped) note(`a card of ${width} px`, card);
    card.style.removeProperty("--tilt");
  }

  const controls = visible("button, input, select, a, summary");
  for (const control of controls) {
    if (Math.min(box(control).width, box(control).height) < 43.5) note("too small", control);
    look(box(control), control, () => true);
  }
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  for (const field of isCramped ? [] : visible("input[placeholder]")) {
    const { font, paddingLeft } = getComputedStyle(field);
    ruler.font = font;
    const room = field.clientWidth - 2 * parseFloat(paddingLeft);
    if (ruler.measureText(field.placeholder).width > room + 1) note("its hint is cut", field);
  }
  const together = ".play :is(#keys button, .in-front :is(h2, .card), .draw .card, .side .card, .caption, #question," +
    " #doubt button), .questions > h2, #answers button, .outcome, .ending #keys > *";
  for (const element of isCramped ? [] : visible(together)) {
    const { left, top, bottom, width, height } = box(element);
    const hit = document.elementFromPoint(left + Math.min(width / 3, 30), (top + bottom) / 2);
    const isInView = top > -1 && bottom < innerHeight + 1 && hit &&
      (element.parentNode.contains(hit) || isTransient(hit));
    if (height && !isInView) note("out of view", element);
  }
  const bright = controls.filter((each) => each.matches("#main .primary:not([aria-disabled])") && !isTransient(each));
  const isChoice = bright.map(({ dataset }) => dataset.do).join() === "yes,no";
  if (bright.length > 1 && !isChoice) bright.forEach((control) => note("one of several bright buttons", control));
  document.adoptedStyleSheets = [];
  return [...found];
};
