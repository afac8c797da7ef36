// Keeps some controls in the page's address, and lets links in the text set them.

/** Reads a number as a person may type it into an address: 1.5, 1,5, −2, or 1,200 where commas group digits. */
function parse(text, { group }) {
  const isGrouped = group === "," && /^\W?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  return Number(text.replace("−", "-").replace(/,/g, isGrouped ? "" : ".") || NaN);
}

/**
 * `anchor` joins a changed address. `follow(url, setting, event)` is called for a link to this page that names a key.
 * `stops` lists, by key, the values that are not read as numbers.
 */
export function keepInAddress(ui, keys, { anchor, follow, stops = {} }) {
  const read = (url) => Object.fromEntries(keys.map((key) => {
    const text = url.searchParams.get(key)?.trim() ?? "";
    const number = parse(text, ui.symbols);
    return [key, stops[key]?.find((stop) => String(stop) === text) ?? (Number.isFinite(number) ? number : ui.initial[key])];
  }));
  let saving;

  function save({ keepAnchor } = {}) {
    saving = clearTimeout(saving);
    const url = new URL(location);
    const moved = keys.some((key) => ui.state[key] !== ui.initial[key]);
    for (const key of keys) moved ? url.searchParams.set(key, ui.state[key]) : url.searchParams.delete(key);
    if (moved && anchor && !keepAnchor) url.hash = anchor;
    history.replaceState(history.state, "", url);
  }

  ui.set(read(new URL(location)), { quietly: true });
  // Browsers refuse an address that changes on every tick of a drag.
  ui.onChange(() => {
    clearTimeout(saving);
    saving = setTimeout(save, 250);
  });

  // Back returns to the text and leaves the sliders, since the next sentence goes on from where they stand.
  addEventListener("popstate", ui.guarded(() => {
    ui.set({}, { quietly: true });
    save({ keepAnchor: true });
  }));

  addEventListener("click", ui.guarded((event) => {
    const link = event.target.closest("a[href]");
    if (link && saving) save();
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const url = new URL(link.href);
    if (url.origin + url.pathname !== location.origin + location.pathname) return;
    // A bare "#anchor" inherits the query, and is not a setting.
    if (keys.some((key) => url.searchParams.has(key)) && link.getAttribute("href")[0] !== "#") follow(url, read(url), event);
  }), { capture: true });
}

export function address(ui, keys) {
  const { figure } = ui;
  const back = ui.button(`↩ ${ui.words.back}`, () => history.back());
  const offerWayBack = () => (back.hidden = history.state?.explorable !== figure.id);
  back.classList.add("kit-back");
  offerWayBack();
  addEventListener("popstate", offerWayBack);

  function follow(url, setting, event) {
    if (url.hash !== `#${figure.id}`) return;
    event.preventDefault();
    history.pushState({ explorable: figure.id }, "", url);
    offerWayBack();
    figure.scrollIntoView({ behavior: "instant" });
    // On a short screen, the controls matter more than the top.
    scrollBy({ top: Math.max(0, back.getBoundingClientRect().bottom + 4 - innerHeight), behavior: "instant" });
    (figure.querySelector("input") ?? back).focus({ preventScroll: true });
    ui.glide(setting);
  }
  keepInAddress(ui, keys, { anchor: figure.id, follow });
}
