const maker = (namespace) => (tag, attributes = {}, ...children) => {
  const element = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
};

export const html = maker("1999/xhtml");
export const svg = maker("2000/svg");
export const mathml = maker("1998/Math/MathML");

/** Nothing in the result loads or runs until it is put in the page. */
export const parse = (text) => Object.assign(document.createElement("template"), { innerHTML: text }).content;

/** A label may be a function, if it changes with the state. */
export const now = (label) => (typeof label === "function" ? label() : label);

/** The CSS for a colour named as in a figure: "C0", "ink". */
export const paint = (color) => `var(--${color.toLowerCase()})`;

/** The nearest value in a range. Trimming the digits makes three steps of 0.1 exactly 0.3. */
export function snap(value, { min, max, step }) {
  const stepped = min + Math.round((value - min) / step) * step;
  return Number(Math.min(max, Math.max(min, stepped)).toFixed(10)) || 0;
}
