// The kit that explorables are made of. A module's default export gets the `ui` built here.
import { address } from "./kit/address.js";
import * as controls from "./kit/controls.js";
import { html, snap } from "./kit/dom.js";
import { formatter } from "./kit/format.js";
import * as parts from "./kit/parts.js";
import { createPlot } from "./kit/plot.js";

const GLIDE_MS = 500;
const ANNOUNCE_AFTER_MS = 600;

const greatestCommonDivisor = (a, b) => (b ? greatestCommonDivisor(b, a % b) : a);

function createUi(figure, body, { symbols, words }, fail) {
  const status = html("p", { class: "kit-status", role: "status" });
  const painters = [];
  const listeners = [];
  let draw, announcing, frame, goal;

  function render() {
    for (const painter of painters) painter(ui.state);
    return draw(ui.state);
  }

  const ui = {
    figure, words, symbols,
    /** Wraps whatever runs the module's code after it has mounted. */
    guarded: (action) => (...given) => {
      try {
        if (body.isConnected) return action(...given);
      } catch (error) {
        fail(error);
      }
    },
    format: formatter(symbols),
    buttons: html("div", { class: "kit-buttons" }),
    calm: matchMedia("(prefers-reduced-motion: reduce)").matches,
    ranges: {},
    start(state) {
      ui.initial = state;
      ui.state = { ...state };
    },
    add(element, painter) {
      if (painter) painters.push(painter);
      return body.appendChild(element);
    },
    plot(options) {
      const plot = createPlot(ui, options);
      if (options.beside) body.classList.add("kit-two-sides");
      ui.add(plot.element, plot.clear);
      return plot;
    },
    onChange: (listener) => listeners.push(listener),
    set(changes, { quietly } = {}) {
      cancelAnimationFrame(frame);
      // A glide that is cut short would leave a setting that nobody chose, so it ends at its goal.
      changes = { ...goal, ...changes };
      goal = undefined;
      for (const [key, value] of Object.entries(changes)) ui.state[key] = ui.ranges[key] ? snap(value, ui.ranges[key]) : value;
      if (!draw) return;
      const summary = render();
      clearTimeout(announcing);
      if (quietly) return;
      announcing = setTimeout(() => (status.textContent = summary ?? ""), ANNOUNCE_AFTER_MS);
      for (const listener of listeners) listener(ui.state);
    },
    animate(tick) {
      const began = performance.now();
      cancelAnimationFrame(frame);
      const next = () => (frame = requestAnimationFrame(() => ui.guarded(tick)(performance.now() - began) && next()));
      next();
    },
    glide(target) {
      if (ui.calm) return ui.set(target);
      const from = { ...ui.state };
      goal = target;
      // Where the sliders' stops allow it, stay exactly on the line between the two settings, so that ratios hold.
      const steps = Object.keys(target).map((key) => Math.round(Math.abs(target[key] - from[key]) / ui.ranges[key]?.step));
      const stops = steps.every(Number.isFinite) ? steps.reduce(greatestCommonDivisor, 0) : 0;
      ui.animate((elapsed) => {
        const eased = Math.max(0, 1 - elapsed / GLIDE_MS) ** 2;
        const left = stops > 2 ? Math.round(eased * stops) / stops : eased;
        ui.set(Object.fromEntries(Object.entries(target).map(([key, to]) => [key, to + (from[key] - to) * left])));
        goal = left > 0 ? target : undefined;
        return left > 0;
      });
    },
    show(drawing) {
      draw = drawing;
      ui.button(words.reset, () => ui.set(ui.initial));
      body.append(status);
      render();
      ui.isShown = true;
      // No width means that the page is being printed, with the static figure.
      new ResizeObserver(ui.guarded(() => body.clientWidth && render())).observe(body);
    },
  };
  ui.set = ui.guarded(ui.set);
  for (const [name, part] of Object.entries({ ...controls, ...parts, address })) ui[name] = (...options) => part(ui, ...options);
  return ui;
}

/** Passes an error on to the console and the preview, under the name that the author gave the script. */
function report(address, cause) {
  const name = address.split("/").pop().replace(/\.\w+(?=\.\w+$)/, "");
  reportError(new Error(`${name}: ${cause?.message ?? cause}`, { cause }));
}

/** A module that cannot be fetched, parsed or run never reaches `mount`. */
export const reportIfUnusable = (address) => import(new URL(address, location)).catch((error) => report(address, error));

/** Puts an explorable in its figure. Whenever it throws, the static picture is back. */
export async function mount(id, module, settings) {
  const figure = document.getElementById(id);
  const body = html("div", { class: "kit-body" });
  const root = html("div", { class: "kit" }, body);
  function fail(error) {
    if (!root.isConnected) return;
    root.remove();
    figure.classList.remove("kit-live");
    report(figure.dataset.explorable, error);
  }
  const bottom = () => figure.getBoundingClientRect().bottom;
  const before = bottom();
  figure.prepend(root);
  figure.classList.add("kit-live");
  try {
    if (typeof module.default !== "function") throw Error("it has no default export; write `export default function (ui, data) {…}`");
    const ui = createUi(figure, body, settings, fail);
    const built = module.default(ui, JSON.parse(figure.querySelector("script[type='application/json']")?.textContent ?? "{}"));
    // A reader who is past the figure keeps their place, in browsers without scroll anchoring too.
    if (scrollY && before < innerHeight / 4) scrollBy({ top: bottom() - before, behavior: "instant" });
    await built;
    if (!ui.isShown) throw Error("it ends without calling ui.show(draw)");
  } catch (error) {
    fail(error);
  }
}
