// Controls, for explorables and for live numbers. Each adds itself with `ui.add`.
import { html, now, paint } from "./dom.js";
import { placesOf } from "./format.js";

let choices = 0;

export function slider(ui, key, { label, symbol, min, max, step, color = "C3", text = (at) => ui.format.fixed(at, placesOf(step)) }) {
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
    value.textContent = text(state[key]);
    input.setAttribute("aria-valuetext", value.textContent);
  });
}

export function choice(ui, key, { label, options }) {
  const name = `kit-choice-${++choices}`;
  const radios = options.map(({ value }) => html("input", { type: "radio", name, onchange: () => ui.set({ [key]: value }) }));
  const labels = radios.map((radio) => html("label", {}, radio, html("span")));
  ui.add(html("div", { class: "kit-choice", role: "radiogroup", "aria-label": label }, html("small", {}, label), ...labels), (state) => {
    options.forEach((option, i) => {
      radios[i].checked = option.value === state[key];
      labels[i].lastChild.textContent = now(option.label);
    });
  });
}

export function button(ui, label, onclick) {
  if (!ui.buttons.parentNode) ui.add(ui.buttons);
  return ui.buttons.appendChild(html("button", { type: "button", onclick: ui.guarded(onclick) }, label));
}
