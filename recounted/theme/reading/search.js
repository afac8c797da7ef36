// Opens the search dialog. What searches, and the text that it searches, are fetched only then.
import { withStorage } from "./place.js";

const KEPT = "recounted-search"; // the query, for a reader who comes back to try the next result

export function openSearchOnDemand(dialog) {
  const button = document.querySelector(".search-button"), input = dialog.querySelector("input");
  if (!dialog.showModal) return button.remove();
  let failures = 0;

  async function search() {
    // A browser never asks again for a module that failed, unless its address differs.
    const address = new URL(dialog.dataset.script + (failures ? `?${failures}` : ""), location);
    const module = await import(address).catch(() => void failures++);
    if (module) module.search();
    else dialog.querySelector("[role=status]").textContent = dialog.dataset.failed;
  }

  function open() {
    input.value ||= withStorage(() => sessionStorage.getItem(KEPT)) ?? "";
    dialog.showModal();
    input.select();
    search();
  }

  button.addEventListener("click", open);
  input.addEventListener("input", search);
  addEventListener("keydown", (event) => {
    const isTyping = event.target.isContentEditable || event.target.matches("textarea, select, input:not([type=range], [type=radio], [type=checkbox])");
    if (event.key === "Escape" && dialog.open && !event.isComposing) dialog.close();
    else if (event.key === "/" && !(isTyping || dialog.open || event.ctrlKey || event.metaKey)) open();
    else return;
    event.preventDefault();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target.closest("a")) withStorage(() => sessionStorage.setItem(KEPT, input.value));
    if (target === dialog || target.closest("a, button")) dialog.close();
  });
}
