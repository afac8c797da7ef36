// A computed number shows its entry from the page of numbers, which is fetched when the first is asked for.
import { isShown } from "./reading/place.js";

const popover = document.querySelector(".provenance");
const [closeButton, body, link] = popover.children;
const address = link.href;
const MARGIN = 8;
const admitted = new WeakSet();
let numbersPage, traced, numbers;

async function fetchNumbersPage() {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** `present` is a live number's value and setting, which its row does not hold. */
function explain(row, present) {
  const [, expressionHead, valueHead] = row.closest("table").rows[0].cells;
  const facts = element(
    "dl",
    element("dt", valueHead.textContent, present ? ` (${present.setting})` : ""),
    element("dd", present?.value ?? row.cells[2].textContent),
    element("dt", expressionHead.textContent),
    element("dd", row.querySelector("code").cloneNode(true)),
  );
  const statement = (link) => row.ownerDocument.getElementById(link.getAttribute("href").slice(1)).cloneNode(true);
  return [facts, ...[...row.querySelectorAll("a")].map(statement)];
}

async function explanation(number) {
  try {
    const detail = {}; // live.js answers in here
    number.dispatchEvent(new CustomEvent("trace", { bubbles: true, detail }));
    const [page, present] = await Promise.all([(numbersPage ??= fetchNumbersPage()), detail.present]);
    return explain(page.getElementById(number.dataset.n), present);
  } catch {
    numbersPage = undefined; // the next tap tries again
    return [element("p", popover.dataset.unavailable)];
  }
}

/** Under the number, unless it fits only over it. It is never cut short: returns how far to scroll to see it. */
function placeBy(number) {
  const { left, width, top, bottom } = number.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = popover;
  const roomOver = top - document.querySelector(".bar").offsetHeight - MARGIN;
  const lacking = bottom + offsetHeight + 2 * MARGIN - innerHeight;
  const over = lacking > 0 && roomOver >= offsetHeight + MARGIN;
  const rightmost = document.documentElement.clientWidth - offsetWidth - MARGIN;
  popover.style.left = `${Math.max(MARGIN, Math.min(left + (width - offsetWidth) / 2, rightmost))}px`;
  popover.style.top = `${scrollY + (over ? top - offsetHeight - MARGIN : bottom + MARGIN)}px`;
  return over ? 0 : Math.max(0, Math.min(lacking, roomOver));
}

async function trace(number) {
  traced?.classList.remove("traced");
  traced = number;
  number.classList.add("traced");
  const parts = await explanation(number);
  if (traced !== number) return;
  body.replaceChildren(...parts);
  link.hash = number.dataset.n;
  popover.togglePopover(true);
  scrollBy(0, placeBy(number));
  popover.focus({ preventScroll: true });
}

/** The first number of each block is a tab stop, and arrows lead to the rest, so that Tab still crosses a page quickly. */
function admitNumbers() {
  numbers = [...document.querySelectorAll("article [data-n]:not(:is(a, summary, label, button) *)")];
  const keys = document.querySelector(".number-keys");
  const blockOf = (number) => number?.closest("table") ?? number?.closest("p, li, dd, figcaption, div, header");
  // A button only while it has the focus, so that a screen reader reads a sentence as a sentence.
  const asButton = Object.entries({ role: "button", "aria-haspopup": "dialog", "aria-describedby": "_keys" });
  numbers.forEach((number, i) => {
    number.setAttribute("tabindex", blockOf(number) === blockOf(numbers[i - 1]) ? -1 : 0);
    if (admitted.has(number)) return;
    admitted.add(number);
    number.addEventListener("click", () => getSelection().isCollapsed && trace(number));
    number.addEventListener("focus", () => {
      for (const [name, value] of asButton) number.setAttribute(name, value);
      keys?.toggleAttribute("hidden", !number.matches(":focus-visible"));
    });
    number.addEventListener("blur", () => {
      for (const [name] of asButton) number.removeAttribute(name);
      keys?.toggleAttribute("hidden", true);
    });
    number.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      if (event.key === "Enter" || event.key === " ") trace(number);
      else if (event.key === "ArrowRight") numbers.slice(numbers.indexOf(number) + 1).find(isShown)?.focus();
      else if (event.key === "ArrowLeft") numbers.slice(0, numbers.indexOf(number)).reverse().find(isShown)?.focus();
      else return;
      event.preventDefault();
    });
  });
}

function close() {
  popover.hidePopover();
  traced.focus({ preventScroll: true });
}

if (popover.togglePopover) {
  popover.hidden = false;
  document.documentElement.classList.add("traceable");
  admitNumbers();
  addEventListener("livechange", ({ detail }) => {
    popover.togglePopover(false);
    if (detail.isReworded) admitNumbers();
  });
  closeButton.addEventListener("click", close);
  // The popover is last in the page, so Tab goes on from the number instead.
  popover.addEventListener("keydown", ({ key, shiftKey, target }) => {
    if (key === "Escape" || (key === "Tab" && shiftKey !== (target === link))) close();
  });
  popover.addEventListener("beforetoggle", ({ newState }) => newState === "closed" && traced.classList.remove("traced"));
  // Not "resize", which a phone sends whenever its address bar slides away.
  new ResizeObserver(() => popover.matches(":popover-open") && placeBy(traced)).observe(document.body);
}
