// Added to each previewed page. Reloads it when it has changed, and shows faults and progress over it.
{
  const shownVersion = document.currentScript.dataset.version;
  const scriptErrors = new Set();
  let news = { errors: [], warnings: [], status: "" };
  let notice = "";
  let dismissed = "";
  let hasExisted = false;
  let events;

  const panel = document.createElement("div");
  const text = document.createElement("div");
  const close = document.createElement("button");
  text.id = "recounted-faults";
  text.tabIndex = 0;
  text.style.cssText = `all: revert; flex: 1; margin: 0; padding: 1rem; overflow: auto; white-space: pre-wrap;
    font: 14px/1.5 ui-monospace, monospace`;
  close.textContent = "×";
  close.setAttribute("aria-label", "Close the preview's messages");
  close.style.cssText = "width: 44px; height: 44px; border: 0; background: none; color: inherit; font: 24px sans-serif";
  close.onclick = () => {
    dismissed = text.textContent;
    panel.remove();
  };
  panel.append(text, close);

  function show() {
    const errors = [...news.errors, ...scriptErrors];
    text.textContent = [notice, news.status, ...errors, ...news.warnings].filter(Boolean).join("\n\n");
    if (text.textContent !== dismissed) dismissed = "";
    if (!text.textContent || dismissed) return panel.remove();
    text.setAttribute("role", errors.length ? "alert" : "status");
    panel.style.cssText = `position: fixed; z-index: 2147483647; inset: auto 0 0; display: flex; color: #fff;
      max-height: ${errors.length ? 60 : 20}vh; background: ${errors.length ? "#7d1224" : "#5c4a00"}`;
    if (!panel.isConnected) document.documentElement.append(panel);
  }

  function hear({ data }) {
    news = JSON.parse(data);
    // A page that has gone may be back in a moment, after a restart or a save that renames. It keeps its place.
    const hasGone = !news.exists && (hasExisted || !news.isBuilt);
    hasExisted ||= news.exists;
    notice = hasGone && news.isBuilt ? "This page is no longer in the site." : "";
    if (news.version === shownVersion || hasGone) return show();
    events.close();
    location.reload();
  }

  // A browser allows few connections to one host, so only visible tabs hold one.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(`/.recounted/events?page=${encodeURIComponent(location.pathname)}`);
    events.onmessage = hear;
    events.onerror = () => {
      notice = "The preview has stopped. This page will follow again once `recounted serve` is running.";
      show();
      events.close();
      setTimeout(listen, 300); // Firefox would give up by itself
    };
  }

  function report(error, place) {
    scriptErrors.add(`${place ? `${place}: ` : ""}${error?.message ?? error}`);
    show();
  }

  // A published script keeps its lines, and its name but for a hash.
  const sourceName = (address) => address.split("/").pop().replace(/\.\w{10}(?=\.m?js$)/, "");
  addEventListener("error", (event) => {
    const isPassedOn = event.error?.cause; // by the kit, which names the script itself
    if (event.error) report(event.error, !isPassedOn && event.filename && `${sourceName(event.filename)}:${event.lineno}`);
  });
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("beforeunload", () => events && (events.onerror = null));
  document.addEventListener("visibilitychange", listen);
  listen();
}
