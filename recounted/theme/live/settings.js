// A live function's settings, and what was published for each. site/live_packing.py writes the format.

const STOPS_AHEAD = 25; // on each side of each control

/** A setting is known by its number, in which the last control turns fastest. */
export function grid(controls) {
  const entries = Object.entries(controls);
  const numberOf = (state) => entries.reduce((number, [key, { stops }]) => number * stops.length + stops.indexOf(state[key]), 0);
  return {
    numberOf,
    opening: Object.fromEntries(entries.map(([key, { stops, start }]) => [key, stops[start]])),
    nearest(key, value) {
      const { stops, start } = controls[key];
      const distance = (stop) => (typeof stop === "number" ? Math.abs(stop - value) : Infinity);
      return stops.includes(value) ? value : stops.reduce((best, stop) => (distance(stop) < distance(best) ? stop : best), stops[start]);
    },
    /** The settings that one control can reach from here, the nearest first. */
    around(state) {
      const steps = Array.from({ length: STOPS_AHEAD }, (_, i) => [i + 1, -i - 1]).flat();
      return steps.flatMap((step) => entries.flatMap(([key, { stops }]) => {
        const stop = stops[stops.indexOf(state[key]) + step];
        return stop === undefined ? [] : numberOf({ ...state, [key]: stop });
      }));
    },
  };
}

/** Returns a region's HTML by setting. */
export function unpack({ forms, form, at }) {
  const columns = forms.map((parts) => parts.map((part, i) => (i % 2 ? part.split(" ") : part)));
  const counts = forms.map(() => 0);
  const rows = form.map((number) => counts[number]++);
  let seen = 0;
  const versions = at.map((earlier) => (earlier ? earlier - 1 : seen++));
  return (setting) => {
    const version = versions[setting];
    return columns[form[version]].map((part, i) => (i % 2 ? part[rows[version]] : part)).join("");
  };
}
