// Links between notebooks are ordinary links, and an address can name a cell or a heading.
import { isNotebook } from "./notebook.js";
import { addressOf, page, sleep, whenOpened } from "./page.js";

const INPUT = ["pointerdown", "touchstart", "wheel", "keydown"];
const TICK = 200, TICKS_AT_REST = 15;

export function followLinks(app) {
  whenOpened(app).then(async (panel) => {
    linkToPages(panel);
    await Promise.all([panel.context.ready, panel.revealed]);
    addEventListener("hashchange", () => land(panel.content));
    land(panel.content);
  });
}

// JupyterLab links to the raw file, and its click handler drops the section.
function linkToPages({ context: { urlResolver }, node }) {
  const getDownloadUrl = urlResolver.getDownloadUrl.bind(urlResolver);
  urlResolver.getDownloadUrl = async (url) => (isNotebook(url) ? addressOf(decodeURIComponent(url).replace(/^\//, "")) : getDownloadUrl(url));
  const follow = (event) => {
    const link = event.target.closest("a[href]");
    if (link?.origin !== location.origin || link.pathname !== `${page.base}notebooks/index.html`) return;
    if (link.getAttribute("href").startsWith("#")) return;
    event.stopPropagation();
    // Leaving this page would end its Python.
    const isHere = new URLSearchParams(link.search).get("path") === page.path;
    if (isHere) link.href = link.hash || "#";
    link.target = isHere ? "_self" : "_blank";
  };
  node.addEventListener("click", follow, { capture: true });
}

// Cells take their size one by one, so go on until the page is at rest or the reader takes over.
async function land(notebook) {
  const { hash } = location;
  let isTakenOver = false;
  for (const type of INPUT) addEventListener(type, () => (isTakenOver = true), { once: true, capture: true, passive: true });
  for (let still = 0, before; hash && hash === location.hash && !isTakenOver && still < TICKS_AT_REST; ) {
    await notebook.setFragment(decodeURIComponent(hash));
    await sleep(TICK);
    await new Promise(requestAnimationFrame); // a tab in the background lays nothing out
    const layout = notebook.widgets.map(({ node }) => node.offsetHeight).join();
    still = layout === before ? still + 1 : 0;
    before = layout;
  }
}
