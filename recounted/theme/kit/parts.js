// Controls and readouts. Each adds itself to the explorable; a readout returns the function that fills it.
import { html, mathml, now, paint } from "./dom.js";
import { placesOf } from "./format.js";
import { swatch } from "./plot.js";

export function slider(ui, key, { label, symbol, min, max, step, color = "C3" }) {
  if (!(key in Object(ui.state))) throw Error(`ui.slider("${key}") needs that key in ui.start(state) first`);
  const name = [label, symbol].filter(Boolean).join(" ");
  let untouched;
  const input = html("input", {
    type: "range", min, max, step, "aria-label": name,
    oninput: () => ui.set({ [key]: input.valueAsNumber }),
    // The thumb jumps to a finger that only meant to scroll the page, so put it back.
    onpointerdown: () => (untouched = ui.state[key]),
    onpointercancel: () => ui.set({ [key]: untouched }),
  });
  const value = html("b");
  // A finger cannot pick one step of a hundred. The keyboard can, so these are no tab stops.
  const nudge = (sign, by) => {
    const onclick = () => ui.set({ [key]: ui.state[key] + by });
    return html("button", { type: "button", tabindex: -1, "aria-label": `${name} ${sign}`, onclick }, sign);
  };
  const title = html("span", { "aria-hidden": true }, `${label} `, ...(symbol ? [html("var", {}, symbol), " = "] : []), value);
  ui.ranges[key] = { min, max, step };
  ui.add(html("div", { class: "kit-slider", style: `--thumb: ${paint(color)}` }, title, nudge("−", -step), input, nudge("+", step)), (state) => {
    input.value = state[key];
    value.textContent = ui.format.fixed(state[key], placesOf(step));
    input.setAttribute("aria-valuetext", value.textContent);
  });
}

export function choice(ui, key, { label, options }) {
  const name = `${ui.figure.id}-${key}`;
  const radios = options.map(({ value }) => html("input", { type: "radio", name, onchange: () => ui.set({ [key]: value }) }));
  const labels = options.map((option, i) => html("label", {}, radios[i], html("span", {}, option.label)));
  ui.add(html("div", { class: "kit-choice", role: "radiogroup", "aria-label": label }, html("small", {}, label), ...labels), (state) => {
    radios.forEach((radio, i) => (radio.checked = options[i].value === state[key]));
  });
}

export function button(ui, label, onclick) {
  if (!ui.buttons.parentNode) ui.add(ui.buttons);
  return ui.buttons.appendChild(html("button", { type: "button", onclick: ui.guarded(onclick) }, label));
}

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
