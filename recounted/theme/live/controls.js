// Makes controls of the values that the build marked: the kit's in a panel, and in a sentence a number to drag.
import { button, choice, slider } from "../kit/controls.js";
import { html, parse } from "../kit/dom.js";

const WHOLE_DRAG = 240; // pixels from one end to the other
const LONGEST_STEP = 40;
const TAP_SLACK = 4;

export function controlsFor(ui, controls) {
  const painters = new Map(); // by the element that they paint
  const inRegions = (selector) => ui.regions.flatMap((region) => region.nodes())
    .flatMap((node) => (node.matches?.(selector) ? [node] : [...node.querySelectorAll?.(selector) ?? []]));

  /** A stop's name is what the control says there. */
  function nameOf(element, stop) {
    const { control: key, label } = element.dataset;
    const version = ui.regions.find((region) => region.holds(element)).at(ui.settings.numberOf({ ...ui.state, [key]: stop }));
    const same = [...parse(version).querySelectorAll("p[data-control]")].find(({ dataset }) => dataset.control === key && dataset.label === label);
    return same?.lastChild.textContent ?? String(stop);
  }

  function mountPanel(panel) {
    const body = html("div", { class: "kit-body" });
    const own = [];
    const kit = {
      ...ui,
      ranges: {},
      buttons: html("div", { class: "kit-buttons" }),
      set: (changes) => ui.set(changes, { by: body }),
      add: (element, painter) => (painter && own.push(painter), body.appendChild(element)),
    };
    for (const line of panel.querySelectorAll(":scope > [data-control]")) {
      const { control: key, label } = line.dataset;
      const { stops, isSlider } = controls[key];
      const range = isSlider && { min: stops[0], max: stops.at(-1), step: Number((stops[1] - stops[0]).toPrecision(12)) };
      if (range) slider(kit, key, { label, ...range, text: () => line.lastChild.textContent });
      else choice(kit, key, { label, options: stops.map((value) => ({ value, label: () => nameOf(line, value) })) });
    }
    button(kit, ui.words.reset, () => kit.set(ui.initial));
    panel.querySelector(".kit")?.remove();
    panel.append(html("div", { class: "kit" }, body));
    painters.set(panel, () => own.forEach((painter) => painter(ui.state)));
  }

  function mountNumber(number) {
    const key = number.dataset.control;
    const { stops, isSlider } = controls[key];
    const place = () => stops.indexOf(ui.state[key]);
    const goTo = (to) => ui.set({ [key]: stops[Math.max(0, Math.min(stops.length - 1, to))] }, { by: number });
    const [min, max] = isSlider ? [stops[0], stops.at(-1)] : [0, stops.length - 1];
    const attributes = { role: "slider", tabindex: 0, title: ui.words.drag, "aria-valuemin": min, "aria-valuemax": max };
    for (const [name, value] of Object.entries(attributes)) number.setAttribute(name, value);
    answerKeys(number, stops.length, place, goTo);
    answerPointer(number, stops.length, place, goTo);
    painters.set(number, () => {
      number.setAttribute("aria-label", number.dataset.label);
      number.setAttribute("aria-valuenow", isSlider ? ui.state[key] : place());
      number.setAttribute("aria-valuetext", number.textContent);
    });
  }

  /** It lies under the block or the list, and takes no room there, so that its coming and going moves nothing. */
  function mountReset(block, number) {
    const onclick = () => {
      number.focus({ preventScroll: true });
      ui.set(ui.initial, { by: reset });
    };
    const reset = block.appendChild(html("button", { type: "button", class: "live-reset", onclick }, ui.words.reset));
    painters.set(reset, () => (reset.hidden = Object.keys(controls).every((key) => ui.state[key] === ui.initial[key])));
  }

  const listed = new WeakMap(); // the controls that each panel was made with
  function mount() {
    for (const element of painters.keys()) if (!element.isConnected) painters.delete(element);
    for (const panel of inRegions(".live-panel")) {
      const lines = [...panel.querySelectorAll(":scope > [data-control]")];
      const names = JSON.stringify(lines.map(({ dataset }) => [dataset.control, dataset.label]));
      if (listed.get(panel) !== names) mountPanel(panel);
      listed.set(panel, names);
    }
    for (const number of inRegions(".live-number").filter((number) => !painters.has(number))) {
      mountNumber(number);
      const block = number.closest("ul, ol")?.lastElementChild ?? number.closest("p, dd, figcaption, div, details");
      if (![...block.children].some((child) => child.matches(".live-reset") && painters.has(child))) mountReset(block, number);
    }
    for (const control of all()) for (const name of ["pointerenter", "focusin"]) control.addEventListener(name, ui.prepare);
  }

  const all = () => inRegions(".live-panel, .live-number");
  return {
    all,
    paint({ isReworded }) {
      if (isReworded) mount();
      for (const painter of painters.values()) painter();
    },
  };
}

function answerKeys(number, count, place, goTo) {
  const leap = Math.ceil(count / 10);
  const steps = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: leap, PageDown: -leap, End: count, Home: -count };
  number.addEventListener("keydown", (event) => {
    if (!(event.key in steps) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(place() + steps[event.key]);
  });
}

/** A drag goes by distance, and a tap on either half takes one step. */
function answerPointer(number, count, place, goTo) {
  const stride = Math.min(LONGEST_STEP, WHOLE_DRAG / (count - 1));
  const bubble = html("span", { class: "live-bubble", "aria-hidden": true }); // a finger hides the number
  let drag;
  number.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    drag = { x: event.clientX, from: place(), top: number.getBoundingClientRect().top };
    number.setPointerCapture(event.pointerId);
  });
  number.addEventListener("pointermove", ({ clientX, pointerType }) => {
    if (!drag || !(drag.hasMoved ||= Math.abs(clientX - drag.x) > TAP_SLACK)) return;
    goTo(drag.from + Math.round((clientX - drag.x) / stride));
    if (pointerType === "mouse") return;
    bubble.textContent = number.textContent;
    bubble.style.cssText = `left: clamp(3rem, ${clientX}px, 100vw - 3rem); top: ${drag.top}px`;
    document.body.append(bubble);
  });
  number.addEventListener("pointerup", ({ clientX }) => {
    const { left, width } = number.getBoundingClientRect();
    if (drag && !drag.hasMoved) goTo(place() + (clientX < left + width / 2 ? -1 : 1));
  });
  // The finger only meant to scroll the page.
  number.addEventListener("pointercancel", () => drag && goTo(drag.from));
  number.addEventListener("lostpointercapture", () => {
    drag = undefined;
    bubble.remove();
  });
  number.addEventListener("click", (event) => event.preventDefault()); // in a fold-away's title, it would fold
}
