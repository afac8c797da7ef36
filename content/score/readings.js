import { classify, sigmoid } from "../linear/logistic.js";
import { BOUNDARY, CLASSES, MODEL } from "../linear/look.js";
import { lineOf, score, showSides } from "../linear/plane.js";

const GUIDE = { color: "muted", width: 1.5 };

/** The line's height at x, or null if it has no single height. Tenths keep a half exactly a half. */
const height = ({ w1, w2, b }, x) => (w2 ? -Math.round(100 * (w1 * x + b)) / Math.round(100 * w2) : null);

export default function (ui, { start, axis, slider, choice, words }) {
  const { fixed } = ui.format;
  const within = (value) => Math.min(axis.max, Math.max(axis.min, value));
  const regression = () => ui.state.reading === "regression";
  const pointOf = (state) => [state.x1, regression() ? within(height(state, state.x1) ?? 0) : state.x2];
  const axes = {
    x: { ...axis, label: () => (regression() ? "x" : "x₁") },
    y: { ...axis, label: () => (regression() ? "y" : "x₂") },
  };

  ui.start(start);
  ui.choice("reading", choice);
  const readouts = ui.readouts(() => words[ui.state.reading]);
  const plot = ui.plot({ label: words.plot, ...axes, square: true });
  ui.legend([words.hint]);
  const [rule, result] = [ui.formula(), ui.formula()];
  ui.slider("b", slider);
  plot.handle({
    label: words.point,
    step: () => [0.1, regression() ? 0 : 0.1],
    at: pointOf,
    move: (x1, x2) => (regression() ? { x1 } : { x1, x2 }),
    says: (state) => fixed(regression() ? state.x1 : pointOf(state), 1),
  });
  plot.handle({
    label: words.weights,
    step: [0.1, 0.1],
    at: ({ w1, w2 }) => [w1, w2],
    move: (w1, w2) => ({ w1, w2 }),
    says: ({ w1, w2 }) => fixed([w1, w2], 1),
  });

  function asRegression(state, line) {
    const { w1, w2, b, x1 } = state;
    const y = height(state, x1);
    const point = pointOf(state);
    if (line) plot.line(line, MODEL);
    rule`${fixed(w1, 1)} x + ${fixed(w2, 1)} y + ${fixed(b, 1)} = 0`;
    if (y === null) {
      result`w_2 = 0`;
      return readouts(fixed(x1, 1), words.none, words.none);
    }
    plot.line([[x1, 0], [x1, y], [0, y]], { ...GUIDE, dash: "2 3" });
    plot.marker(...point, { color: MODEL.color, opacity: point[1] === y ? 1 : 0.3 });
    // Where there is room, the tag stands on the side that the line leaves free.
    const aside = Math.abs(x1) > axis.max / 2 ? {} : { anchor: w1 * w2 > 0 ? "start" : "end" };
    plot.tag(...point, `ŷ = ${fixed(y, 2)}`, { ...MODEL, ...aside });
    result`ŷ = (${fixed(-w1, 1)} · ${fixed(x1, 1)} + ${fixed(-b, 1)}) / ${fixed(w2, 1)}`;
    return readouts(fixed(x1, 1), fixed(height({ w1, w2, b: 0 }, 1), 2), fixed(y, 2));
  }

  function asClassification(state, line) {
    const { w1, w2, b, x1, x2 } = state;
    const z = score(state, [x1, x2]);
    const look = CLASSES[classify(z)];
    showSides(plot, state, axis.max, words.classes);
    if (line) {
      const away = z / (w1 ** 2 + w2 ** 2);
      plot.line(line, BOUNDARY);
      plot.line([[x1, x2], [x1 - away * w1, x2 - away * w2]], { ...GUIDE, color: look.color });
    }
    plot.marker(x1, x2, look);
    plot.tag(x1, x2, `(${fixed([x1, x2], 1)})`, look);
    rule`z = ${fixed(w1, 1)} · ${fixed(x1, 1)} + ${fixed(w2, 1)} · ${fixed(x2, 1)} + ${fixed(b, 1)}`;
    result`p = σ(${fixed(z, 2)})`;
    return readouts(fixed(z, 2), fixed(sigmoid(z), 5), words.classes[classify(z)]);
  }

  ui.show((state) => {
    const line = lineOf(state);
    const w = [state.w1, state.w2];
    plot.line([[axis.min, 0], [axis.max, 0], [0, 0], [0, axis.min], [0, axis.max]], { ...GUIDE, width: 1, opacity: 0.5 });
    const summary = (regression() ? asRegression : asClassification)(state, line);
    if (line) plot.arrow([0, 0], w);
    plot.tag(...w, `w = (${fixed(w, 1)})`);
    return summary;
  });
}
