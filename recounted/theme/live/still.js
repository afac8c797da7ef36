// When the wording above a control takes a line more or less, the page moves, and the control does not.

let held;

function letGo() {
  if (held) held.style.position = held.style.top = "";
  held = undefined;
}

export function holdStill(element, change) {
  if (!element) return change();
  const top = () => element.getBoundingClientRect().top;
  const before = top();
  const result = change();
  if (!element.isConnected || Math.abs(top() - before) < 0.5) return result;
  letGo();
  scrollBy({ top: top() - before, behavior: "instant" });
  // At either end of the page there may be no room to scroll, so the text is shifted until the reader goes on.
  const rest = top() - before;
  if (Math.abs(rest) >= 1 && (held = element.closest("main"))) Object.assign(held.style, { position: "relative", top: `${-rest}px` });
  return result;
}

for (const name of ["wheel", "click", "focusin"]) {
  addEventListener(name, ({ target }) => {
    if (name === "wheel" || !target.closest?.(".live-panel, .live-number, .live-reset, a[href*='?']")) letGo();
  }, { passive: true });
}
