// Links between notebooks are ordinary links, and an address can name a cell or a heading.
import { isNotebook } from "./notebook.js";
import { addressOf, page, sleep, whenOpened } from "./page.js";

const INPUT = ["pointerdown", "touchstart", "wheel", "keydown"];
const RUNS_ALL = /:run-all(-cells)?$/;
const TICK = 200, TICKS_AT_REST = 15;

export function followLinks(app) {
  whenOpened(app).then(async (panel) => {
    linkToPages(panel);
    await Promise.all([panel.context.ready, panel.revealed]);
    const followHash = () => land(panel.content, decodeURIComponent(location.hash));
    addEventListener("hashchange", followHash);
    followHash();
    keepPlaceOnRunAll(app, panel.content);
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

// JupyterLab would go to the last cell.
function keepPlaceOnRunAll({ commands }, notebook) {
  let place = "";
  function note() {
    const { top } = notebook.node.getBoundingClientRect();
    const first = notebook.widgets.find(({ node }) => node.getBoundingClientRect().bottom > top + 50);
    place = first ? `#cell-id=${first.model.id}` : "";
  }
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, note, { capture: true, passive: true });
  commands.commandExecuted.connect((_, { id }) => RUNS_ALL.test(id) && land(notebook, place));
}

// The cell for an answer comes with its question, if both fit.
function withQuestion({ widgets }, fragment) {
  const index = widgets.findIndex(({ model }) => fragment === `#cell-id=${model.id}`);
  const [above, cell] = [widgets[index - 1], widgets[index]];
  const isAnswer = /\.(answer|check)\(/.test(cell?.model.sharedModel.getSource() ?? "");
  return isAnswer && above?.model.type === "markdown" && above.node.offsetHeight < innerHeight / 2 ? `#cell-id=${above.model.id}` : fragment;
}

// Cells take their size one by one, so go on until the page is at rest or the reader takes over.
async function land(notebook, fragment) {
  const { hash } = location;
  let isTakenOver = false;
  for (const type of INPUT) addEventListener(type, () => (isTakenOver = true), { once: true, capture: true, passive: true });
  for (let still = 0, before; fragment && hash === location.hash && !isTakenOver && still < TICKS_AT_REST; ) {
    await notebook.setFragment(withQuestion(notebook, fragment));
    await sleep(TICK);
    await new Promise(requestAnimationFrame); // a tab in the background lays nothing out
    const layout = notebook.widgets.map(({ node }) => node.offsetHeight).join();
    still = layout === before ? still + 1 : 0;
    before = layout;
  }
}
