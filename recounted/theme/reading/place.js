// Keeps the reader's place, focus and fold-aways for each entry of the history, through a reload, Back and Forward.

const BLOCKS = "main :is(h1, h2, h3, h4, p, li, tr, pre, figure, summary):not(.kit *)";
const CONTROLS = "a, button, input, select, textarea, summary, [tabindex]";
const FOLDS = "main details";
const DOUBLE_TAP_MS = 600;

const all = (selector) => [...document.querySelectorAll(selector)];
const opening = (element) => (element.getAttribute("aria-label") ?? element.textContent).slice(0, 80);
const wasOpen = new Map(all(FOLDS).map((fold) => [fold, fold.open]));

export const isShown = (element) =>
  element.getClientRects().length > 0 && !element.matches("details:not([open]) > :not(summary), details:not([open]) > :not(summary) *");

/** Names an element by its first words, so that it can be found again in a page that has since been edited. */
function describe(element, selector) {
  const peers = all(selector);
  return peers.includes(element) && { text: opening(element), index: peers.indexOf(element), count: peers.length };
}

/** The nearest element with those words; if they were rewritten, the one in their position. */
function find(description, selector) {
  if (!description) return;
  const { text, index, count } = description;
  const peers = all(selector);
  const distance = (element) => Math.abs(peers.indexOf(element) - index);
  const [nearest] = peers.filter((element) => opening(element) === text).sort((a, b) => distance(a) - distance(b));
  return nearest ?? (peers.length === count ? peers[index] : undefined);
}

function survey(focused = document.querySelector(".traced") ?? document.activeElement) {
  const top = (element) => element.getBoundingClientRect().top;
  const block = scrollY > 0 && all(BLOCKS).find((block) => top(block) >= 0 && isShown(block));
  return JSON.stringify({
    block: describe(block, BLOCKS),
    top: block && top(block),
    focus: describe(focused, CONTROLS),
    focusVisible: focused?.matches(":is(:focus-visible)"),
    folds: [...wasOpen].filter(([fold, open]) => fold.open !== open).map(([fold]) => [describe(fold, FOLDS), fold.open]),
  });
}

function returnTo({ block, top, focus, focusVisible }) {
  find(focus, CONTROLS)?.focus({ preventScroll: true, focusVisible });
  const found = find(block, BLOCKS);
  if (found && isShown(found)) scrollBy({ top: found.getBoundingClientRect().top - top, behavior: "instant" });
}

/** The key under which this entry's place is stored. */
function entry() {
  if (!history.state?.place) history.replaceState({ ...history.state, place: `recounted-place-${Math.random()}` }, "");
  return history.state.place;
}

/** A browser that blocks storage throws at the mention of it. The reader then has the browser's own memory. */
export function withStorage(use) {
  try {
    return use();
  } catch {}
}

/** Opens the fold-aways around what an address names, and that thing if it is one. Safari would leave them shut. */
function unfold(hash) {
  const target = all("main details [id], main details[id]").find(({ id }) => [id, encodeURI(id)].includes(hash.slice(1)));
  const shut = all(FOLDS).filter((fold) => !fold.open && fold.contains(target ?? null) && !fold.firstElementChild?.contains(target));
  for (const fold of shut) fold.open = true;
  if (shut.length) target.scrollIntoView();
}

export function keepPlace() {
  let current, arriving, lostAt, timer, leaving;

  // A page that lacks the stored place may be only half written, so it replaces nothing until the reader moves.
  function remember(focused) {
    clearTimeout(timer);
    const place = survey(focused);
    if (arriving || place === lostAt) return;
    lostAt = undefined;
    withStorage(() => sessionStorage.setItem((current = entry()), place));
  }

  function recall() {
    arriving = withStorage(() => JSON.parse(sessionStorage.getItem((current = entry()))));
  }

  // The browser scrolls too, by pixels, and explorables change the page's height. The last word is ours.
  const hold = () => arriving && returnTo(arriving);
  const settle = () => requestAnimationFrame(() => setTimeout(() => {
    if (!arriving) return;
    hold();
    const isWhole = (!arriving.block || find(arriving.block, BLOCKS)) && arriving.folds.every(([fold]) => find(fold, FOLDS));
    arriving = undefined;
    lostAt = isWhole ? undefined : survey();
  }));

  recall();
  for (const [description, open] of arriving?.folds ?? []) find(description, FOLDS)?.toggleAttribute("open", open);
  if (!arriving) unfold(location.hash);
  hold();
  addEventListener("DOMContentLoaded", hold);
  addEventListener("load", () => (hold(), settle()));
  addEventListener("popstate", () => {
    clearTimeout(timer);
    if (history.state?.place === current) return; // a link to the anchor that the address has already
    recall();
    if (!arriving) unfold(location.hash);
    hold();
    settle();
  });

  for (const name of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(name, () => (arriving = leaving = undefined), { capture: true, passive: true });
  }
  // Safari gives no focus to a link that is clicked.
  addEventListener("click", ({ target }) => {
    leaving = target.closest("a[href]") ?? undefined;
    if (leaving) remember(leaving);
    if (leaving?.href === location.href) unfold(location.hash);
  }, { capture: true });
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(remember, 200);
  });
  const leave = () => remember(leaving?.pathname === location.pathname ? undefined : leaving);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", leave); // a phone drops a hidden tab with no further word
}

/** The second half of a double tap must not land on whatever the first half brought under the finger. */
export function ignoreTapsAfterAJump() {
  let timer;
  function ignoreTaps() {
    const { classList } = document.body;
    classList.add("jumping");
    clearTimeout(timer);
    timer = setTimeout(() => classList.remove("jumping"), DOUBLE_TAP_MS);
  }
  addEventListener("click", ({ target, detail }) => detail && target.closest("a[href*='#'], .kit-back") && ignoreTaps());
}
