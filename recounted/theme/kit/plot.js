// A plot is laid out in screen pixels, so its text and marks keep their size on a phone.
import { html, now, paint, snap, svg } from "./dom.js";

const SHAPES = {
  circle: "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  triangle: "M0-7 6.4 4.4H-6.4z",
  square: "M-4.6-4.6h9.2v9.2h-9.2z",
  ring: "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0",
};
const CHEVRONS = ["M-9-3-12 0-9 3M9-3 12 0 9 3", "M-3-9 0-12 3-9M-3 9 0 12 3 9"];
const NARROWEST = 240; // under this a plot is drawn smaller as a whole, so that its labels do not collide
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

const stroke = (d, { color = "ink", width = 2, dash, opacity }) =>
  svg("path", { d, fill: "none", stroke: paint(color), "stroke-width": width, "stroke-dasharray": dash, opacity });

const fill = (d, { color = "ink", opacity = 0.12 }) => svg("path", { d, fill: paint(color), opacity });

function marker(left, top, { shape = "circle", color = "ink", size = 1, opacity }) {
  const d = SHAPES[shape];
  const mark = shape === "ring" ? stroke(d, { color }) : fill(d, { color, opacity: opacity ?? 1 });
  mark.setAttribute("transform", `translate(${left} ${top}) scale(${size})`);
  return mark;
}

/** A small picture of a style, for a legend. */
export function swatch(style) {
  const line = style.area ? fill("M-9-7H9V7H-9z", style) : stroke("M-9 0H9", style);
  const mark = style.shape ? marker(0, 0, { size: style.shape === "ring" ? 0.7 : 1, ...style }) : line;
  return svg("svg", { viewBox: "-9 -9 18 18", class: "kit-swatch", "aria-hidden": true }, mark);
}

export function createPlot(ui, { label, x, y, ratio = 1.5, square, beside = square, left }) {
  left ??= Math.max(30, ...(y.ticks ?? []).map((tick) => 7 * ui.format.number(tick).length + 2));
  // A symbol names the x axis from its end, and a phrase from a line of its own.
  const phrase = now(x.label)?.length > 2;
  const [top, bottom] = [22, phrase ? 38 : 22];
  const right = square ? top + bottom - left : 8;
  const picture = svg("svg", { role: "img", "aria-label": label });
  const classes = `kit-plot${square ? " kit-square" : ""}${beside ? " kit-beside" : ""}`;
  const element = html("div", { class: classes, style: `--ratio: ${square ? 1 : ratio}` }, picture);
  const handles = [];
  let scale, width, height, clipped, front;

  const share = (value, { min, max }) => (value - min) / (max - min);
  const pixel = (atX, atY) => [left + share(atX, x) * width, top + (1 - share(atY, y)) * height];
  const path = (points) => `M${points.map((point) => pixel(...point).map((at) => at.toFixed(1))).join(" ")}`;

  function text(atX, atY, words, { color = "ink", anchor = "middle", dx = 0, dy = 0, bold } = {}) {
    const [across, down] = pixel(atX, atY);
    const look = { fill: paint(color), "text-anchor": anchor, "font-weight": bold && 600 };
    front.append(svg("text", { x: across + dx, y: down + dy + 4, ...look }, words));
  }

  function axes() {
    const grid = { color: "faint", width: 1 };
    for (const tick of x.ticks ?? []) {
      plot.line([[tick, y.min], [tick, y.max]], { ...grid, opacity: 0.5 });
      text(tick, y.min, ui.format.number(tick), { color: "muted", dy: 12 });
    }
    for (const tick of y.ticks ?? []) {
      plot.line([[x.min, tick], [x.max, tick]], grid);
      text(x.min, tick, ui.format.number(tick), { color: "muted", anchor: "end", dx: -6 });
    }
    if (phrase) text((x.min + x.max) / 2, y.min, now(x.label), { color: "muted", dy: 29 });
    else if (x.label) text(x.max, y.min, now(x.label), { color: "muted", anchor: "end", dy: 12 });
    if (y.label) text(x.min, y.max, now(y.label), { color: "muted", anchor: "start", dx: 2 - left, dy: -14 });
  }

  function clear() {
    scale = Math.min(1, element.clientWidth / NARROWEST) || 1;
    width = element.clientWidth / scale - left - right;
    height = element.clientHeight / scale - top - bottom;
    picture.setAttribute("viewBox", [0, 0, left + width + right, top + height + bottom]);
    clipped = svg("svg", { x: left, y: top, width, height, viewBox: [left, top, width, height] });
    front = svg("g");
    picture.replaceChildren(clipped, front);
    axes();
    for (const { grip, at, says, step } of handles) {
      const place = at(ui.state);
      grip.hidden = !place;
      if (!place) continue;
      const [across, down] = pixel(...place);
      grip.style.translate = `${across * scale}px ${down * scale}px`;
      grip.dataset.moves = ["x", "y"].filter((_, i) => now(step)[i]).join("");
      grip.setAttribute("aria-valuenow", place[0]);
      grip.setAttribute("aria-valuetext", says(ui.state));
    }
  }

  function handle({ label, at, move, nudge, says, step }) {
    const moveTo = (place) => ui.set(move(...[x, y].map((axis, i) => snap(place[i], { ...axis, step: now(step)[i] || 1e-9 }))));
    function onkeydown(event) {
      let way = ARROWS[event.key];
      if (!way || event.altKey || event.metaKey) return;
      event.preventDefault();
      // On a handle with one direction, all four arrows work, as on a slider.
      const sizes = now(step);
      if (!sizes[0] || !sizes[1]) way = sizes.map(() => way[0] + way[1]);
      if (event.shiftKey) way = way.map((steps) => 5 * steps);
      if (nudge) ui.set(nudge(...way));
      else moveTo(at(ui.state).map((value, i) => value + way[i] * sizes[i]));
    }
    const grip = html("div", {
      class: "kit-handle", role: "slider", tabindex: 0, "aria-label": label, title: ui.words.drag,
      "aria-valuemin": x.min, "aria-valuemax": x.max, onkeydown: ui.guarded(onkeydown),
    }, svg("svg", { viewBox: "-22 -22 44 44" }, ...CHEVRONS.map((d) => stroke(d, { color: "muted", width: 1.5 }))));
    handles.push({ grip, at, says, step, moveTo: ui.guarded(moveTo) });
    picture.before(grip);
    element.classList.add("kit-draggable");
  }

  // A finger drags only a handle, so that the page still scrolls; a tap or the mouse brings the nearest handle.
  let dragging, tapping, untouched;
  function pointer(event) {
    const box = element.getBoundingClientRect();
    return [(event.clientX - box.left) / scale, (event.clientY - box.top) / scale];
  }
  function bring(chosen, event, [offsetX, offsetY] = [0, 0]) {
    const [across, down] = pointer(event);
    const along = (axis, part) => axis.min + part * (axis.max - axis.min);
    chosen.moveTo([along(x, (across + offsetX - left) / width), along(y, 1 - (down + offsetY - top) / height)]);
  }
  element.onpointerdown = (event) => {
    const shown = handles.filter(({ grip }) => !grip.hidden);
    tapping = untouched = null;
    if (event.button || !shown.length) return;
    const offset = ({ at }) => pixel(...at(ui.state)).map((value, i) => value - pointer(event)[i]);
    const distance = (own) => Math.hypot(...offset(own));
    const onGrip = event.target !== element;
    const chosen = shown.sort((a, b) => distance(a) - distance(b))[0];
    if (!onGrip && event.pointerType !== "mouse") return void (tapping = chosen);
    const held = onGrip ? offset(chosen) : undefined;
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    chosen.grip.focus({ preventScroll: true, focusVisible: false });
    untouched = { ...ui.state };
    dragging = (moved) => bring(chosen, moved, held);
    if (!onGrip) dragging(event);
  };
  element.onpointermove = (event) => dragging?.(event);
  // The browser took the finger for a scroll, so undo what it moved on the way.
  element.onpointercancel = () => untouched && ui.set(untouched);
  element.onlostpointercapture = (event) => event.target === element && (dragging = null);
  element.onclick = (event) => tapping && bring(tapping, event);

  const plot = {
    element, clear, handle, pixel, text,
    /** Names a point, on the side where there is room. */
    tag(atX, atY, words, style) {
      const [across, down] = pixel(atX, atY);
      const anchor = across < left + 40 ? "start" : across > left + width - 40 ? "end" : "middle";
      text(atX, atY, words, { anchor, dy: down < top + 24 ? 24 : -24, bold: true, ...style });
    },
    arrow(from, to, style = {}) {
      const [[x0, y0], [x1, y1]] = [pixel(...from), pixel(...to)];
      const head = fill("M-9-5 3 0-9 5", { ...style, opacity: 1 });
      head.setAttribute("transform", `translate(${x1} ${y1}) rotate(${(Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI})`);
      clipped.append(stroke(path([from, to]), style), head);
    },
    describe: (words) => picture.setAttribute("aria-label", `${label} ${words}`),
    line: (points, style = {}) => clipped.append(stroke(path(points), style)),
    area: (points, style = {}) => clipped.append(fill(path(points), style)),
    box: (x0, y0, x1, y1, style) => plot.area([[x0, y0], [x1, y0], [x1, y1], [x0, y1]], style),
    marker: (atX, atY, style = {}) => front.append(marker(...pixel(atX, atY), style)),
    curve(f, style) {
      const samples = Array.from({ length: 201 }, (_, i) => x.min + (i / 200) * (x.max - x.min));
      plot.line(samples.map((at) => [at, f(at)]), style);
    },
  };
  return plot;
}
