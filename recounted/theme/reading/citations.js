// A tap on a citation shows its entry beside it. Without this, it is a link to the list of references.

const MARGIN = 8;
const popover = Object.assign(document.createElement("div"), { className: "cited", popover: "auto", tabIndex: -1 });
let citation;

/** Under the line that was tapped, unless it fits only over it. */
function place() {
  const { left, width, top, bottom } = citation.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = popover;
  const roomOver = top - (document.querySelector(".bar")?.offsetHeight ?? 0);
  const over = bottom + offsetHeight + MARGIN > innerHeight && roomOver >= offsetHeight + MARGIN;
  const rightmost = document.documentElement.clientWidth - offsetWidth - MARGIN;
  popover.style.left = `${Math.max(MARGIN, Math.min(left + (width - offsetWidth) / 2, rightmost))}px`;
  popover.style.top = `${scrollY + (over ? top - offsetHeight - MARGIN : bottom + MARGIN)}px`;
}

function show(link, entry) {
  citation = link;
  const text = document.createElement("p");
  const list = entry.closest(".references");
  const name = list.previousElementSibling?.textContent ?? link.textContent;
  text.append(...entry.cloneNode(true).childNodes);
  popover.replaceChildren(text, Object.assign(document.createElement("a"), { href: link.hash, textContent: name }));
  popover.setAttribute("aria-label", link.textContent);
  popover.togglePopover(true);
  place();
  popover.focus({ preventScroll: true });
  popover.scrollIntoView({ block: "nearest" });
}

function close() {
  popover.hidePopover();
  citation.focus({ preventScroll: true });
}

if (popover.togglePopover) {
  popover.setAttribute("role", "dialog");
  document.body.append(popover);
  for (const link of document.querySelectorAll("a.citation")) link.setAttribute("aria-haspopup", "dialog");
  // On the document, since a live number may have a paragraph written anew.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a.citation");
    const entry = link && document.getElementById(decodeURIComponent(link.hash.slice(1)));
    if (!entry || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation(); // nothing has jumped
    show(link, entry);
  });
  popover.addEventListener("click", ({ target }) => target.closest("a") && close());
  // The popover is last in the page, so Tab goes on from the citation instead.
  popover.addEventListener("keydown", ({ key, shiftKey, target }) => {
    const leaves = key === "Tab" && target === (shiftKey ? popover : popover.lastChild);
    if (key === "Escape" || leaves) close();
  });
  new ResizeObserver(() => popover.matches(":popover-open") && place()).observe(document.body);
}
