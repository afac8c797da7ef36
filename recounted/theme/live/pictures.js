// A live figure's pictures load ahead of the reader, and each is shown only once it has loaded, so none flashes.
import { parse } from "../kit/dom.js";

const AT_A_TIME = 4;
const PICTURE = /<picture style=.*?<\/picture>/g;

const loads = new Map();
const wanted = new WeakMap(); // by the page's picture
const queues = new Map(); // by live function
let loading = 0;
let isUrgent = false;

/** Loads the version, dark or narrow, that the page would pick. */
function load(picture) {
  const sources = [...picture.querySelectorAll("source")];
  const src = sources.find(({ media }) => matchMedia(media).matches)?.srcset ?? picture.lastChild.getAttribute("src");
  if (!loads.has(src)) {
    const image = Object.assign(new Image(), { src });
    const entry = { image, done: new Promise((resolve) => (image.onload = image.onerror = resolve)) };
    entry.done.then(({ type }) => (type === "load" ? (entry.isReady = true) : loads.delete(src)));
    loads.set(src, entry);
  }
  return loads.get(src);
}

export function showPicture(shown, fresh) {
  function swap() {
    if (wanted.get(shown) !== fresh) return;
    // The image itself stays, and goes on showing the old picture until it can show the new.
    if (shown.children.length !== fresh.children.length) shown.replaceChildren(...document.importNode(fresh, true).children);
    [...fresh.children].forEach((part, i) => {
      for (const { name, value } of part.attributes) if (shown.children[i].getAttribute(name) !== value) shown.children[i].setAttribute(name, value);
    });
    shown.setAttribute("style", fresh.getAttribute("style"));
    shown.classList.remove("live-waiting");
  }
  wanted.set(shown, fresh);
  if (isUrgent || !shown.lastChild.naturalWidth || load(fresh).isReady) return swap();
  shown.classList.add("live-waiting");
  load(fresh).done.then(swap);
}

/** Printing waits for nothing. */
export function picturesAtOnce(change) {
  isUrgent = true;
  change();
  isUrgent = false;
}

export function loadAhead(name, regions, settings) {
  const pictured = regions.filter((region) => region.nodes().some((node) => node.matches?.("picture, :has(picture)")));
  queues.set(name, settings.flatMap((setting) => pictured.flatMap((region) => region.at(setting).match(PICTURE) ?? [])));
  (function next() {
    while (loading < AT_A_TIME && queues.get(name).length) {
      const { isReady, done } = load(parse(queues.get(name).shift()).firstChild);
      if (isReady) continue;
      loading++;
      done.then(() => (loading--, next()));
    }
  })();
}
