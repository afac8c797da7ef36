// The bar: the contents, which follow the reader, and the language switch.
import { isShown, withStorage } from "./place.js";

export const headings = [...document.querySelectorAll("article :is(h2, h3)[id]")];
export const fragment = (heading) => `#${encodeURIComponent(heading.id)}`;

/** The last heading above the top third of the window; at the page's end, the last one in view. */
function currentHeading() {
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  const line = atEnd ? innerHeight : Math.min(innerHeight / 3, 160 + scrollY);
  const top = (heading) => heading.getBoundingClientRect().top;
  const shown = headings.filter(isShown);
  // A short last section cannot reach the top, so trust the link that led to it.
  const asked = atEnd && shown.find((heading) => fragment(heading) === location.hash && top(heading) >= 0);
  return asked || shown.filter((heading) => top(heading) < line).pop();
}

function centreCurrent(contents) {
  const link = contents.querySelector(".sections [aria-current]");
  if (link) contents.scrollTop = link.offsetTop - contents.clientHeight / 2;
}

export function followReader(contents) {
  const links = [...contents.querySelectorAll(".sections a")];
  const place = document.querySelector(".place");
  const siteTitle = place.textContent;
  let marked;
  const mark = () => {
    const heading = currentHeading();
    const link = heading && links.find((link) => link.hash === fragment(heading));
    if (link === marked) return;
    marked?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    place.replaceChildren(...(link?.cloneNode(true).childNodes ?? [siteTitle]));
    centreCurrent(contents);
    marked = link;
  };
  for (const event of ["scroll", "resize", "hashchange"]) addEventListener(event, mark, { passive: true });
  mark();
}

/** Without scripts the contents open as a link's target. A button does it without adding to the history. */
export function openByButton(contents) {
  const link = document.querySelector(".menu");
  const button = Object.assign(document.createElement("button"), { className: "menu", type: "button" });
  const isOpen = () => button.getAttribute("aria-expanded") === "true";
  const setOpen = (open) => button.setAttribute("aria-expanded", open);
  button.append(...link.childNodes);
  link.replaceWith(button);
  document.querySelector(".veil")?.setAttribute("tabindex", -1);
  setOpen(false);

  button.addEventListener("click", () => {
    setOpen(!isOpen());
    centreCurrent(contents);
  });
  addEventListener("click", (event) => {
    if (!isOpen() || !event.target.closest("a")) return;
    if (event.target.matches(".veil")) event.preventDefault();
    setOpen(false);
  });
  addEventListener("focusin", ({ target }) => target.closest(".menu, .contents, .veil") || setOpen(false));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    setOpen(false);
    button.focus();
  });
}

/** Tabbing back to the bar scrolls through every link on the way, so on arriving, return to where that began. */
export function keepPlaceWhileTabbingBack() {
  let began;
  addEventListener("keydown", ({ key, shiftKey }) => {
    if (key !== "Shift") began = key === "Tab" && shiftKey ? began ?? scrollY : undefined;
  });
  for (const event of ["pointerdown", "wheel"]) addEventListener(event, () => (began = undefined), { passive: true });
  addEventListener("focusin", ({ target }) => {
    if (began !== undefined && target.closest(".bar")) scrollTo({ top: began, behavior: "instant" });
  });
}

/** A translation's address ends in #id~position, since its headings may have other ids. index.html reads the choice. */
export function switchLanguages() {
  for (const link of document.querySelectorAll(".languages a")) {
    link.addEventListener("click", () => withStorage(() => localStorage.setItem("recounted-language", link.hreflang)));
    if (link.rel !== "alternate") continue;
    const aim = () => {
      const heading = currentHeading();
      link.search = location.search;
      link.hash = heading ? `${fragment(heading)}~${headings.indexOf(heading)}` : "";
    };
    for (const event of ["pointerdown", "focus", "click"]) link.addEventListener(event, aim);
  }
}

export function arriveFromTranslation() {
  const [, id, position] = location.hash.match(/^(#.*)~(\d+)$/) ?? [];
  if (!id) return;
  const heading = headings.find((heading) => fragment(heading) === id) ?? headings[Math.min(position, headings.length - 1)];
  if (heading) location.replace(fragment(heading));
}
