// Live numbers. The build has written each block at every setting; this looks them up, and computes nothing.
import { keepInAddress } from "./kit/address.js";
import { html, parse } from "./kit/dom.js";
import { controlsFor } from "./live/controls.js";
import { patcher } from "./live/patch.js";
import { loadAhead, picturesAtOnce } from "./live/pictures.js";
import { grid, unpack } from "./live/settings.js";
import { holdStill } from "./live/still.js";

const ANNOUNCE_AFTER_MS = 600;

/** The comments that begin regions, by their text: "live growth 0". */
function regionMarks() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_COMMENT);
  const marks = new Map();
  while (walker.nextNode()) marks.set(walker.currentNode.data, walker.currentNode);
  return marks;
}

function startFunction(data, marks, { symbols, words }) {
  const settings = grid(data.controls);
  const keys = Object.keys(data.controls);
  const regions = data.regions.flatMap((packed, i) => {
    const at = unpack(packed);
    const mark = marks.get(`live ${data.name} ${i}`);
    return mark ? [{ at, ...patcher(mark, at(settings.numberOf(settings.opening))) }] : [];
  });
  const status = document.body.appendChild(html("p", { class: "kit-status live-status", role: "status" }));
  const listeners = [];
  let announcing, inFull;

  function show(state) {
    const changes = regions.map((region) => region.show(region.at(settings.numberOf(state))));
    const detail = { isReworded: changes.includes("reworded") };
    controls.paint(detail);
    dispatchEvent(new CustomEvent("livechange", { detail }));
    return regions.filter((_, i) => changes[i]);
  }

  const ui = {
    words, symbols, regions, settings,
    initial: settings.opening,
    state: { ...settings.opening },
    guarded: (action) => action,
    onChange: (listener) => listeners.push(listener),
    /** `by` is the element under the reader's finger. */
    set(changes, { quietly, by } = {}) {
      const before = settings.numberOf(ui.state);
      for (const [key, value] of Object.entries(changes)) ui.state[key] = settings.nearest(key, value);
      if (settings.numberOf(ui.state) === before) return controls.paint({});
      const changed = holdStill(by, () => show(ui.state));
      clearTimeout(announcing);
      if (quietly) return;
      announcing = setTimeout(() => (status.textContent = summary(changed, by)), ANNOUNCE_AFTER_MS);
      ui.prepare();
      for (const listener of listeners) listener(ui.state);
    },
    /** Called once the reader comes near a control. */
    prepare: () => loadAhead(data.name, regions, settings.around(ui.state)),
  };
  const controls = controlsFor(ui, data.controls);
  controls.paint({ isReworded: true });

  function follow(url, setting, event) {
    const isOnScreen = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > 0 && top < innerHeight;
    };
    event.preventDefault();
    ui.set(setting, { by: event.target });
    const goal = document.getElementById(decodeURIComponent(url.hash.slice(1))) ?? (!controls.all().some(isOnScreen) && controls.all()[0]);
    if (!goal) return;
    history.pushState(null, "", Object.assign(new URL(location), { hash: url.hash }));
    goal.closest("details:not([open])")?.toggleAttribute("open");
    goal.scrollIntoView({ behavior: "instant", block: url.hash ? "start" : "center" });
  }
  keepInAddress(ui, keys, { follow, stops: Object.fromEntries(keys.map((key) => [key, data.controls[key].stops])) });

  addEventListener("beforeprint", () => picturesAtOnce(() => show(settings.opening)));
  addEventListener("afterprint", () => picturesAtOnce(() => show(ui.state)));

  async function present(id) {
    const number = settings.numberOf(ui.state);
    const written = (value) => (typeof value === "number" ? String(value).replace(".", symbols.decimal) : value);
    const setting = keys.map((key) => `${key} = ${written(ui.state[key])}`).join("; ");
    inFull ??= await (await fetch(data.inFull)).json();
    return inFull[id] && { value: inFull[id][number], setting };
  }
  addEventListener("trace", ({ target, detail }) => {
    if (data.inFull && regions.some((region) => region.holds(target))) detail.present = present(target.dataset.n);
  });
}

/** What a screen reader hears once changes pause: the changed text that is nearest to the control. */
function summary(changed, control) {
  const position = (node) => (node.getBoundingClientRect ? node : node.parentElement).getBoundingClientRect().top;
  const texts = changed.map((region) => region.nodes()).flatMap((nodes) => {
    const copy = parse(""); // where a picture's copy does not load
    copy.append(...nodes.map((node) => copy.ownerDocument.importNode(node, true)));
    for (const unspoken of copy.querySelectorAll(".live-panel, table, picture, button, annotation")) unspoken.remove();
    return copy.textContent.trim() ? { text: copy.textContent, distance: Math.abs(position(nodes[0]) - position(control ?? nodes[0])) } : [];
  });
  return texts.sort((a, b) => a.distance - b.distance)[0]?.text ?? "";
}

export function start(language) {
  const marks = regionMarks();
  for (const script of document.querySelectorAll("script[data-live]")) startFunction(JSON.parse(script.textContent), marks, language);
}
