// Fills the search dialog. reading/search.js loads this when the dialog first opens.
import { find, placeOf, readQuery, sectionsOf } from "./search/match.js";

const AT_A_TIME = 4, AHEAD = 200; // results, and pixels of them below what shows
const BEFORE = 50, AFTER = 130; // characters around a match

const dialog = document.querySelector(".search-dialog");
const [input, status, list] = ["input", "[role=status]", "ol"].map((selector) => dialog.querySelector(selector));
const parts = []; // each one's sections, once it has come
let state = "unloaded"; // or "loading", "ready" or "failed"
let query, found = [];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function json(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw Error(response.statusText);
  return response.json();
}

async function load() {
  state = "loading";
  try {
    const { parts: paths } = await json(dialog.dataset.index, { cache: "no-cache" });
    await Promise.all(paths.map(async (path, index) => {
      parts[index] = (await json(dialog.dataset.root + path)).flatMap(sectionsOf);
      // A list that the reader is already going through stays still.
      if (!list.scrollTop && !list.contains(document.activeElement)) search();
    }));
    state = "ready";
  } catch {
    state = "failed";
  }
  tell();
}

/** A dot parts the cells of a table, and other blocks that are not sentences. */
const inOneLine = (text) => text.replace(/([.:?!…])\n/g, "$1 ").replaceAll("\n", " · ");

/** A stretch of a field's text, with the query's words marked. */
function marked(field, start = 0, end = field.text.length) {
  const nodes = [];
  for (let done = start; done < end; ) {
    const next = [query.phrase, ...query.terms].map((term) => [placeOf(term, field, done), term.plain.length]);
    const [at, length] = next.filter(([at]) => at >= done && at < end).sort((a, b) => a[0] - b[0])[0] ?? [end, 0];
    nodes.push(inOneLine(field.text.slice(done, at)));
    if (length) nodes.push(element("mark", {}, field.text.slice(at, at + length)));
    done = at + length;
  }
  return nodes;
}

/** Where the words stand together, or else where the longest of them is. */
function bestPlace(body) {
  const longestFirst = [...query.terms].sort((a, b) => b.plain.length - a.plain.length);
  return [query.phrase, ...longestFirst].map((term) => placeOf(term, body)).find((at) => at >= 0) ?? -1;
}

function excerpt(body, at) {
  const { text } = body, line = text.lastIndexOf("\n", at) + 1;
  const space = text.indexOf(" ", at - BEFORE) + 1;
  const start = at - line <= BEFORE ? line : space && space <= at ? space : at;
  const last = text.lastIndexOf(" ", at + AFTER);
  const end = at + AFTER >= text.length ? text.length : last > at + AFTER / 2 ? last : at + AFTER;
  return [start > line ? "… " : "", ...marked(body, start, end), end < text.length ? " …" : ""];
}

/** The first few words of a match, unless a browser would find them sooner, outside their section. */
function quoteAt({ page, id, body }, at) {
  const quote = body.text.slice(at).match(/^([\p{L}\p{N}\p{M}]+[ ,]*){0,5}/u)[0].replace(/[ ,]+$/, "");
  const earlier = page.sections.slice(0, page.sections.findIndex(([other]) => other === id));
  const headings = page.sections.map(([, heading]) => heading); // the contents come first
  const above = [page.title, page.description, page.keywords, ...headings, ...earlier.flat()];
  return above.some((text) => text.toLowerCase().includes(quote.toLowerCase())) ? "" : quote;
}

/** The section's address. A browser that knows text fragments goes on to the very words, and unfolds them. */
function addressOf(section, at) {
  const path = section.page.path.split("/").map(encodeURIComponent).join("/");
  const quote = at >= 0 && placeOf(query.phrase, section.heading) < 0 && quoteAt(section, at);
  const words = quote ? `:~:text=${encodeURIComponent(quote)}` : "";
  return dialog.dataset.root + path + (section.id || words ? `#${encodeURIComponent(section.id)}${words}` : "");
}

function result(section) {
  const { page, id, title, heading, body } = section, at = bestPlace(body);
  const link = element("a", { href: addressOf(section, at) },
    id ? element("small", {}, ...marked(title)) : "",
    element("strong", {}, ...marked(heading), page.language ? element("small", { className: "list-mark" }, page.languageName) : ""),
    element("span", {}, ...excerpt(body, Math.max(at, 0))),
  );
  return element("li", page.language ? { lang: page.language } : {}, link);
}

/** Laying results out costs more than finding them, so they are made only as the reader nears them. */
function showMore() {
  const { children } = list, isNearEnd = () => list.scrollHeight - list.scrollTop - list.clientHeight < AHEAD;
  while (dialog.open && children.length < found.length && isNearEnd()) {
    list.append(...found.slice(children.length, children.length + AT_A_TIME).map(result));
  }
}

function tell() {
  const { results, nothing, loading, failed } = dialog.dataset;
  const count = found.length ? results.replace("{number}", found.length) : nothing;
  const progress = state === "loading" ? loading : count;
  status.textContent = state === "failed" ? failed : query.terms.length ? progress : "";
}

export function search() {
  if (state === "unloaded" || state === "failed") load();
  query = readQuery(input.value);
  found = find(query, parts.flat());
  list.replaceChildren();
  showMore();
  tell();
}

list.addEventListener("scroll", showMore);

dialog.addEventListener("keydown", (event) => {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const stops = [input, ...list.querySelectorAll("a")], at = stops.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[at + step]?.focus();
  } else if (event.key === "Enter" && at === 0) {
    event.preventDefault();
    // On a phone, the key that says Search only puts the keyboard away.
    if (matchMedia("(hover: none)").matches) stops[1]?.focus();
    else stops[1]?.click();
  } else if (at > 0 && /^(\S|Backspace)$/.test(event.key)) {
    input.focus();
  }
});
