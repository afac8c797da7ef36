import { CLASSES } from "../linear/look.js";
import { softmax } from "../linear/softmax.js";

export default function (ui, { species, scores, sliders, axis, words }) {
  const { fixed } = ui.format;
  const stack = species.length;
  const current = () => species.map((_, i) => ui.state[i]);

  ui.start({ ...scores });
  const plot = ui.plot({ label: words.plot, x: { min: -0.5, max: stack + 0.5 }, y: axis, ratio: 1.7, beside: true });
  const formula = ui.formula();
  sliders.forEach((slider, i) => ui.slider(i, { ...slider, color: CLASSES[i].color }));

  // A score that hit the end of its slider would spoil the lesson, so the button rests.
  const fits = (change) => current().every((z, i) => change(z) >= sliders[i].min && change(z) <= sliders[i].max);
  const actions = [[words.lift, (z) => z + 1], [words.double, (z) => 2 * z]].map(([label, change]) => ({
    label,
    change,
    button: ui.button(label, () => fits(change) && ui.set({ ...current().map(change) })),
  }));
  const note = ui.note();
  const table = ui.table(["", ...words.columns]);

  function drawBar(at, from, to, i) {
    plot.box(at - 0.3, from, at + 0.3, to, { color: CLASSES[i].color, opacity: 0.85 });
    if (to - from > 0.12) plot.marker(at, (from + to) / 2, { ...CLASSES[i], color: "paper", size: 0.9 });
  }

  ui.show(() => {
    const z = current();
    const p = softmax(z);
    let piled = 0;
    p.forEach((share, i) => {
      drawBar(i, 0, share, i);
      drawBar(stack, piled, (piled += share), i);
      plot.text(i, share, fixed(share, 3), { dy: -10, bold: true });
      plot.text(i, 0, species[i], { dy: 12, color: CLASSES[i].color });
    });
    plot.text(stack, piled, fixed(piled, 3), { dy: -10, bold: true });
    plot.text(stack, 0, words.sum, { dy: 12 });
    const [z1, z2, z3] = z.map((score) => fixed(score, 1));
    formula`p_1 = e^${z1} / (e^${z1} + e^${z2} + e^${z3}) ≈ ${fixed(p[0], 3)}`;
    table(species.map((label, i) => [{ label, ...CLASSES[i] }, fixed(z[i], 1), fixed(Math.exp(z[i]), 3), fixed(p[i], 3)]));
    for (const { change, button } of actions) button.setAttribute("aria-disabled", !fits(change));
    const resting = actions.filter(({ change }) => !fits(change));
    const reason = resting.length > 1 ? words.bothPass : resting.length ? words.passes.replace("{button}", resting[0].label) : "";
    note(reason || words.rounded);
    return [...species.map((name, i) => `${name}: ${fixed(p[i], 3)}.`), reason].join(" ").trim();
  });
}
