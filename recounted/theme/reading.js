// Comforts for the reader. The page reads well without any of them.
import * as bar from "./reading/bar.js";
import { ignoreTapsAfterAJump, keepPlace } from "./reading/place.js";
import { openSearchOnDemand } from "./reading/search.js";
import { letWideThingsScroll } from "./reading/wide.js";

/** For the pointer only: the contents give the keyboard the same links. */
function addAnchors() {
  for (const heading of bar.headings) {
    const anchor = document.createElement("a");
    const title = document.body.dataset.anchor;
    heading.append(Object.assign(anchor, { className: "anchor", href: bar.fragment(heading), title, tabIndex: -1 }));
    anchor.setAttribute("aria-hidden", "true");
  }
}

/** For browsers in which no style can do it. */
function unfoldForPrint() {
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = [...document.querySelectorAll("article details:not([open])")];
    for (const details of folded) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of folded) details.open = false;
  });
}

/** Before it prints, a browser waits for lazy images, but not for those that text.css names. These load only then. */
function fetchLightFiguresForPrint() {
  for (const { src } of document.querySelectorAll("picture[style] > img")) {
    document.body.append(Object.assign(new Image(), { loading: "lazy", hidden: true, alt: "", src }));
  }
}

const contents = document.querySelector(".contents");
if (contents) {
  bar.openByButton(contents);
  bar.followReader(contents);
}
document.querySelectorAll(".search-dialog").forEach(openSearchOnDemand);
addAnchors();
letWideThingsScroll();
unfoldForPrint();
fetchLightFiguresForPrint();
bar.keepPlaceWhileTabbingBack();
bar.switchLanguages();
bar.arriveFromTranslation();
ignoreTapsAfterAJump();
keepPlace();
if (document.querySelector("a.citation")) import("./reading/citations.js");
