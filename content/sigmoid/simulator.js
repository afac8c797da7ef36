import { setting, sigmoid } from "../linear/logistic.js";
import { BOUNDARY, CLASSES, MISTAKE, MODEL } from "../linear/look.js";

const BAND = { color: "C3", opacity: 0.09, area: true };

export default function (ui, { x, y, start, sliders, axes, unitBand, words }) {
  const { fixed, number } = ui.format;
  const nearestInView = (at) => Math.min(axes.x.max, Math.max(axes.x.min, at));
  // 0.50 means class 1, so what only rounds to it gets another digit.
  const probability = (p) => fixed(p, p < 0.5 && p >= 0.495 ? 3 : 2);

  ui.start(start);
  const readouts = ui.readouts([words.right, words.loss, words.boundary, words.bandWidth]);
  const plot = ui.plot({ label: words.plot, ...axes, ratio: 1.34, left: 26 });
  ui.legend([
    ...words.classes.map((label, i) => ({ label, ...CLASSES[i] })),
    { label: words.wrong, ...MISTAKE },
    { label: words.band, ...BAND, opacity: 0.3 }, // a small patch needs a stronger tint
    words.key,
    words.stem,
  ]);
  const formula = ui.formula();
  ui.slider("w", sliders.w);
  ui.slider("b", sliders.b);
  plot.handle({
    label: words.boundary,
    step: [0.01, 0],
    at: ({ w, b }) => (w ? [nearestInView(-b / w), 0.5] : null),
    nudge: (way) => ({ b: ui.state.b - way * Math.sign(ui.state.w) * sliders.b.step }),
    move: (to) => ({ b: -to * ui.state.w }),
    says: ({ w, b }) => fixed(setting(x, y, w, b).boundary, 2),
  });
  ui.address(["w", "b"]);

  function drawBoundary(boundary, band) {
    plot.box(boundary - band / 2, axes.y.min, boundary + band / 2, axes.y.max, BAND);
    plot.line([[boundary, axes.y.min], [boundary, axes.y.max]], BOUNDARY);
    const shown = nearestInView(boundary);
    if (shown === boundary) return;
    const [text, anchor, dx] = boundary < shown ? [`← ${words.boundary}`, "start", 20] : [`${words.boundary} →`, "end", -20];
    plot.text(shown, 0.5, text, { anchor, dx, color: "muted" });
  }

  function drawPoint(i, p, predicted) {
    plot.line([[x[i], p], [x[i], y[i]]], { color: CLASSES[y[i]].color, width: 1.5, opacity: 0.35 });
    plot.marker(x[i], p, { shape: CLASSES[y[i]].shape, color: CLASSES[predicted].color });
    if (predicted !== y[i]) plot.marker(x[i], p, MISTAKE);
  }

  /** Each label stands off along the curve's normal: opposite its stem, unless the label before is in the way. */
  function labelPoints(ps, predicted, w) {
    let taken = [-Infinity, 0];
    ps.forEach((p, i) => {
      const [[x0, y0], [x1, y1]] = [plot.pixel(x[i], p), plot.pixel(x[i] + 1, p + w * p * (1 - p))];
      const angle = Math.atan2(y1 - y0, x1 - x0);
      const offset = (side) => [-side * 30 * Math.sin(angle) * Math.abs(Math.sin(angle)), side * 18 * Math.cos(angle)];
      const isFree = ([dx, dy]) => Math.hypot((x0 + dx - taken[0]) / 26, (y0 + dy - taken[1]) / 14) > 1;
      const sides = (y[i] ? [1, -1] : [-1, 1]).map(offset);
      const [dx, dy] = sides.find(isFree) ?? sides[0];
      taken = [x0 + dx, y0 + dy];
      plot.text(x[i], p, probability(p), { color: CLASSES[predicted[i]].color, dx, dy });
    });
  }

  ui.show(({ w, b }) => {
    const { p, predicted, right, loss, boundary } = setting(x, y, w, b);
    const band = unitBand / Math.abs(w);
    // A flat line lies wholly inside the band's probabilities, or wholly outside.
    const allInDoubt = !w && Math.abs(b) < unitBand / 2;
    if (w) drawBoundary(boundary, band);
    else if (allInDoubt) plot.box(axes.x.min, axes.y.min, axes.x.max, axes.y.max, BAND);
    plot.curve((at) => sigmoid(w * at + b), MODEL);
    x.forEach((_, i) => drawPoint(i, p[i], predicted[i]));
    labelPoints(p, predicted, w);
    plot.describe(p.map(probability).join(ui.symbols.separator));
    formula`p = σ(${fixed(w, 1)} x + ${fixed(b, 1)})`;
    const extents = w ? [fixed(boundary, 2), fixed(band, 2)] : [words.none, allInDoubt ? "∞" : words.none];
    return readouts(`${number(right)}/${number(x.length)}`, fixed(loss, 3), ...extents);
  });
}
