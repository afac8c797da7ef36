// Readouts. Each adds itself to the explorable, and returns the function that fills it.
import { html, mathml, now } from "./dom.js";
import { swatch } from "./plot.js";

/** A text, or a style's swatch and then its label. */
const keyed = (entry) => (entry.color ? [swatch(entry), entry.label] : [entry.label ?? entry]);

export function legend(ui, entries) {
  ui.add(html("ul", { class: "kit-legend" }, ...entries.map((entry) => html("li", {}, ...keyed(entry)))));
}

export function readouts(ui, labels) {
  const list = ui.add(html("dl", { class: "kit-readouts" }));
  return (...texts) => {
    list.replaceChildren(...now(labels).map((label, i) => html("div", {}, html("dt", {}, label), html("dd", {}, texts[i]))));
    return now(labels).map((label, i) => `${label}: ${texts[i]}.`).join(" ");
  };
}

export function note(ui) {
  const element = ui.add(html("p", { class: "kit-note" }));
  return (text) => (element.textContent = text);
}

export function table(ui, headings) {
  const cell = (tag, content, scope) => html(tag, { scope, class: content.flag ? "kit-flag" : undefined }, ...keyed(content));
  const body = html("tbody");
  const head = html("tr", {}, ...headings.map((heading) => (heading ? cell("th", heading, "col") : html("td"))));
  ui.add(html("table", { class: "kit-table" }, html("thead", {}, head), body));
  return (rows) => body.replaceChildren(...rows.map(([first, ...rest]) =>
    html("tr", {}, cell("th", first, "row"), ...rest.map((content) => cell("td", content)))));
}

/** Returns a template tag: its text is the formula, and its values are the live numbers. */
export function formula(ui) {
  const math = mathml("math");
  ui.add(html("div", { class: "kit-formula" }, math));
  return (texts, ...values) => {
    const row = [];
    let script;
    const put = (node) => {
      row.push(script ? mathml(script, {}, row.pop(), node) : node);
      script = null;
    };
    texts.forEach((text, i) => {
      for (const token of text.match(/\p{L}+|\d+|\S/gu) ?? []) {
        if ("_^".includes(token)) script = token === "_" ? "msub" : "msup";
        else put(symbol(token));
      }
      if (values[i]?.text) put(mathml("mtext", {}, values[i].text));
      else if (i in values) put(mathml("mn", { class: "kit-value" }, signed(values[i], script ? null : row.at(-1))));
    });
    math.replaceChildren(...row);
  };
}

function symbol(token) {
  const [letter, accent] = token.normalize("NFD");
  if (accent === "\u0302") return mathml("mover", { accent: true }, symbol(letter), symbol("ˆ"));
  return mathml(/[\p{Ll}\p{Lu}]/u.test(token) ? "mi" : /\d/.test(token) ? "mn" : "mo", { stretchy: false }, token);
}

/** A negative value turns the plus before it into a minus, and takes brackets after another operator. */
function signed(value, before) {
  if (value[0] !== "−" || !/^[+−·×/]$/.test(before?.textContent)) return value;
  if (before.textContent !== "+") return `(${value})`;
  before.textContent = "−";
  return value.slice(1);
}
