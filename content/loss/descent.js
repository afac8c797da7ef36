import { descend, logLoss, sigmoid } from "../linear/logistic.js";
import { CLASSES, MODEL } from "../linear/look.js";

const STEP_MS = 110;
const PLACES = [[2, 3], [2, 4], [3, 3], [3, 4], [3, 5], [4, 5], [4, 6], [5, 7], [7, 9]];

export default function (ui, { x, y, start, lastStep, best, contours, rates, map, fit, words }) {
  const { fixed, number } = ui.format;

  ui.start({ ...start, step: 0 });
  const readouts = ui.readouts([words.step, "w", "b", words.loss]);
  const land = ui.plot({ label: words.map, ...map, ratio: 1.55, beside: true });
  const curve = ui.plot({ label: words.fit, ...fit, ratio: 3.3 });
  ui.slider("step", { label: words.step, min: 0, max: lastStep, step: 1 });
  ui.choice("rate", rates);
  land.handle({
    label: words.start,
    step: [0.1, 0.1],
    at: ({ w, b }) => [w, b],
    move: (w, b) => ({ w, b }),
    says: ({ w, b }) => fixed([w, b], 1),
  });

  // Any change but the animation's own ends it.
  let playing = false;
  let ticking = false;
  const play = ui.button(words.play, () => {
    const first = ui.state.step < lastStep ? ui.state.step : 0;
    if (playing || ui.calm) return ui.set(playing ? {} : { step: lastStep });
    setPlaying(true);
    ui.animate((elapsed) => {
      const step = first + Math.ceil(elapsed / STEP_MS);
      ticking = step < lastStep;
      ui.set({ step });
      ticking = false;
      return playing;
    });
  });
  function setPlaying(now) {
    playing = now;
    play.textContent = now ? words.pause : words.play;
  }
  ui.onChange(() => ticking || setPlaying(false));
  const updates = [ui.formula(), ui.formula()];

  /** A position and its slope, with the fewest digits from which a reader gets the next position as it is shown. */
  function operands(from, rate, slope, next) {
    const rounded = (value, places) => Number(value.toFixed(places));
    const addsUp = ([few, more]) => fixed(rounded(rounded(from, few) - rate * rounded(slope, more), 10), 2) === fixed(next, 2);
    const [few, more] = PLACES.find(addsUp) ?? PLACES.at(-1);
    return [fixed(rounded(from, few), few), fixed(rounded(slope, more), more)];
  }

  function drawMap(path, next) {
    for (const outline of contours) {
      land.area(outline, { color: MODEL.color, opacity: 0.05 });
      land.line(outline, { color: MODEL.color, width: 1, opacity: 0.25 });
    }
    land.text(...best, "★", { bold: true });
    land.text(...best, words.least, { dy: 18 });
    land.tag(...path[0], words.start);
    land.line(path, { width: 1.5 });
    land.line([path.at(-1), next], { width: 1.5, dash: "2 3" });
    const inside = ([w, b]) => w >= map.x.min && w <= map.x.max && b >= map.y.min && b <= map.y.max;
    for (const point of path.filter(inside)) land.marker(...point, point === path.at(-1) ? { color: MODEL.color, size: 1.2 } : { size: 0.4 });
  }

  ui.show((state) => {
    const steps = descend(x, y, state, state.rate, state.step + 1);
    const path = steps.map(({ w, b }) => [w, b]);
    const { w, b, slope } = steps[state.step];
    const next = path.pop();
    drawMap(path, next);
    curve.curve((at) => sigmoid(w * at + b), MODEL);
    x.forEach((at, i) => curve.marker(at, y[i], { ...CLASSES[y[i]], size: 0.8 }));
    const rate = number(state.rate);
    const [ofW, ofB] = [w, b].map((from, i) => operands(from, state.rate, slope[i], next[i]));
    updates[0]`w ← ${ofW[0]} − ${rate} · ${ofW[1]} ≈ ${fixed(next[0], 2)}`;
    updates[1]`b ← ${ofB[0]} − ${rate} · ${ofB[1]} ≈ ${fixed(next[1], 2)}`;
    const loss = logLoss(x.map((at) => w * at + b), y);
    return readouts(number(state.step), fixed(w, 2), fixed(b, 2), fixed(loss, 3));
  });
}
