// Turn one version of a region into another, touching only what differs between the two.
// So a control keeps the focus and the finger, a fold-away stays open, and what other scripts added stays too.
import { parse } from "../kit/dom.js";
import { showPicture } from "./pictures.js";

const twins = new WeakMap(); // a node of a version, and the page's own

const controlIn = (node) => (node.matches?.("[data-control]") ? node : node.querySelector?.("[data-control]"))?.dataset.control;
const kindOf = (node) => `${node.nodeName} ${node.getAttribute?.("class")} ${node.hasAttribute?.("data-n")} ${controlIn(node)}`;

function pair(nodes, first) {
  for (const node of nodes) {
    if (!first) return;
    twins.set(node, first);
    pair(node.childNodes, first.firstChild);
    first = first.nextSibling;
  }
}

function carryOver(old, fresh) {
  twins.set(fresh, twins.get(old));
  old.childNodes.forEach((child, i) => carryOver(child, fresh.childNodes[i]));
}

/** Returns whether any node came or went. */
function patch(old, fresh) {
  const shown = twins.get(old);
  if (old.isEqualNode(fresh)) return carryOver(old, fresh);
  twins.set(fresh, shown);
  if (fresh.nodeType !== Node.ELEMENT_NODE) return void (shown.data = fresh.data);
  if (fresh.matches("picture[style]")) return showPicture(shown, fresh);
  for (const { name } of old.attributes) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) shown.setAttribute(name, value);
  return patchAll([...old.childNodes], [...fresh.childNodes], (node) => shown.prepend(node));
}

function patchAll(olds, freshes, putFirst) {
  const [oldKinds, kinds] = [olds.map(kindOf), freshes.map(kindOf)];
  const mustStay = (i) => controlIn(olds[i]) && kinds.includes(oldKinds[i]);
  const gone = new Set(olds);
  let next = 0, last, isReworded = false;
  freshes.forEach((fresh, place) => {
    let i = next;
    while (i < olds.length && oldKinds[i] !== kinds[place] && !mustStay(i)) i++;
    if (oldKinds[i] === kinds[place] && twins.get(olds[i])) {
      gone.delete(olds[i]);
      next = i + 1;
      isReworded = patch(olds[i], fresh) || isReworded;
    } else {
      const made = document.importNode(fresh, true);
      pair([fresh], made);
      last ? last.after(made) : putFirst(made);
      isReworded = true;
    }
    last = twins.get(fresh);
    if (last.parentNode.matches(".formula.in-line")) last = last.parentNode; // the box that a wide formula is given
  });
  for (const old of gone) twins.get(old)?.remove();
  return isReworded || gone.size > 0;
}

/** `mark` is the comment before a region, and `html` the version that stands there. */
export function patcher(mark, html) {
  let current = [...parse(html).childNodes];
  pair(current, mark.nextSibling);
  const nodes = () => current.map((node) => twins.get(node)).filter(Boolean);
  return {
    nodes,
    holds: (inner) => nodes().some((node) => node.contains(inner)),
    /** Returns how it changed, if it did. */
    show(version) {
      if (version === html) return;
      const old = current;
      current = [...parse((html = version)).childNodes];
      return patchAll(old, current, (node) => mark.after(node)) ? "reworded" : "changed";
    },
  };
}
