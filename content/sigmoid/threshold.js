import { sigmoid } from "../linear/logistic.js";
import { BOUNDARY, CLASSES, MISTAKE, MODEL } from "../linear/look.js";

export default function (ui, { start, curve, birds, totals, costs, misses, alarms, cuts, slider, axes, words }) {
  const { fixed, number } = ui.format;
  const stop = (threshold) => Math.round((threshold - slider.min) / slider.step);
  const probability = (length) => sigmoid(curve.w * length + curve.b);
  const perBird = 0.66 / Math.max(...birds.flatMap(([, counts]) => counts));

  ui.start(start);
  const readouts = ui.readouts([words.misses, words.alarms, words.cut]);
  const plot = ui.plot({ label: words.plot, ...axes, ratio: 1.3 });
  ui.legend([words.key]);
  ui.slider("threshold", slider);
  const table = ui.table(["", ...words.said]);
  const formula = ui.formula();
  plot.handle({
    label: words.handle,
    step: [0, slider.step],
    at: ({ threshold }) => [cuts[stop(threshold)], threshold],
    move: (_, threshold) => ({ threshold }),
    says: ({ threshold }) => fixed(threshold, 2),
  });

  /** One mark for each bird, piled from its true label towards the middle. */
  function drawBirds(label, threshold) {
    const [lengths, counts] = birds[label];
    const size = Math.min(0.7, (plot.pixel(1, 0)[0] - plot.pixel(0, 0)[0]) / 14);
    let unseen = 0;
    lengths.forEach((length, i) => {
      if (length < axes.x.min || length > axes.x.max) return (unseen += counts[i]);
      const wrong = Number(probability(length) >= threshold) !== label;
      for (let k = 0.5; k < counts[i]; k++) {
        const height = label ? 1 - k * perBird : k * perBird;
        plot.marker(length, height, { ...CLASSES[label], size, opacity: wrong ? 1 : 0.6 });
        if (wrong) plot.marker(length, height, { ...MISTAKE, size: 0.85 * size });
      }
    });
    const more = `${number(unseen)} ${words.more}`;
    const { color } = CLASSES[label];
    if (label) plot.text(axes.x.max, 0.57, `${more} →`, { color, anchor: "end" });
    else plot.text(axes.x.min, 0.74, `← ${more}`, { color, anchor: "start" });
  }

  ui.show(({ threshold }) => {
    const [missed, alarmed, cut] = [misses, alarms, cuts].map((column) => column[stop(threshold)]);
    plot.box(axes.x.min, 0, cut, 1, { color: CLASSES[0].color, opacity: 0.06 });
    plot.box(cut, 0, axes.x.max, 1, { color: CLASSES[1].color, opacity: 0.06 });
    plot.curve(probability, MODEL);
    plot.line([[axes.x.min, threshold], [cut, threshold]], { width: 1 });
    plot.line([[cut, 0], [cut, 1]], BOUNDARY);
    for (const label of [0, 1]) drawBirds(label, threshold);
    const mistakes = (name, count) => ({ label: `${name}: ${number(count)}`, flag: true });
    table([
      [{ label: words.classes[1], ...CLASSES[1] }, mistakes(words.misses, missed), number(totals[1] - missed)],
      [{ label: words.classes[0], ...CLASSES[0] }, number(totals[0] - alarmed), mistakes(words.alarms, alarmed)],
    ]);
    const cost = number(costs[0] * missed + costs[1] * alarmed);
    formula`${{ text: words.cost }} = ${number(costs[0])} × ${number(missed)} + ${number(costs[1])} × ${number(alarmed)} = ${cost}`;
    return `${readouts(number(missed), number(alarmed), `${Number.isInteger(cut) ? fixed(cut, 1) : number(cut)} mm`)} ${words.cost}: ${cost}.`;
  });
}
