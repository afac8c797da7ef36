// What is too wide for the column scrolls inside itself, shows that it does, and answers the keyboard.

const BOXES = ".formula, .table, .picture, pre, .box, figcaption, .kit-formula, .kit-table, .text > :is(p, ul, ol, blockquote)";
const attributes = Object.entries({ tabindex: 0, role: "group", "aria-label": document.body.dataset.scrolls });

/** A box is a tab stop only while it has something to scroll to. */
function markIfOverflowing(box) {
  const overflows = box.scrollWidth > box.clientWidth && getComputedStyle(box).overflowX === "auto";
  box.classList.toggle("overflowing", overflows);
  // Text and lists keep their own roles.
  for (const [name, value] of box.matches("span, div, pre") ? attributes : attributes.slice(0, 1)) {
    if (overflows) box.setAttribute(name, value);
    else box.removeAttribute(name);
  }
}

/** Gives a formula that is wider than its line a box of its own, so that the words around it stay still. */
function boxWideFormulas() {
  const isTooWide = (part) => {
    const { left, right } = part.closest("p, li, dd, figcaption, summary, h1, h2, h3, div, article").getBoundingClientRect();
    const own = part.getBoundingClientRect();
    return right > left && own.right > right + 1;
  };
  const formulas = [...document.querySelectorAll("article math:not(:is(.formula, table, .kit) *)")];
  for (const part of new Set(formulas.map((math) => math.closest(".nobreak") ?? math).filter(isTooWide))) {
    const box = Object.assign(document.createElement("span"), { className: "formula in-line" });
    part.replaceWith(box);
    box.append(part);
  }
}

export function letWideThingsScroll() {
  const observer = new ResizeObserver((entries) => entries.forEach(({ target }) => markIfOverflowing(target)));
  function refit() {
    boxWideFormulas();
    for (const box of document.querySelectorAll(BOXES)) observer.observe(box);
  }
  refit();
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(document.body);
  // For the fading edges, where no animation can follow a scroll by itself.
  document.addEventListener("scroll", ({ target: box }) => {
    if (box.matches?.(".overflowing")) box.style.setProperty("--scrolled", box.scrollLeft / (box.scrollWidth - box.clientWidth));
  }, { capture: true });
}
