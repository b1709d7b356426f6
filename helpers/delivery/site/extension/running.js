// Run all and Restart in the bar, and what Python is doing.
import { addButton, bar, progress, say } from "./bar.js";
import { fill, sleep, whenOpened, words } from "./page.js";

const NEEDS_PYTHON = /^(notebook|runmenu|kernelmenu):(run|restart)/;
let python = { state: "loading" }, hasRun = false;

export async function addRunButtons(app) {
  const { commands } = app;
  addButton("running", "run", () => commands.execute("notebook:run-all-cells"));
  addButton("running", "restart", () => commands.execute("notebook:restart-kernel"));
  listenToPython();

  // Until the notebook has its kernel, these commands ask for one or do nothing. After that, the
  // kernel queues the cells while Python loads.
  let hasKernel = false;
  const kernelStarted = whenOpened(app).then(async ({ context }) => {
    await context.ready;
    await context.sessionContext.ready;
    hasKernel = true;
  });
  const execute = commands.execute.bind(commands);
  commands.execute = (id, options) => {
    if (!NEEDS_PYTHON.test(id)) return execute(id, options);
    hasRun = id.includes("run");
    show();
    return hasKernel ? execute(id, options) : kernelStarted.then(() => execute(id, options));
  };
  await kernelIsListed(app.serviceManager.kernelspecs);
}

// A notebook that opens before then asks the student to select a kernel. JupyterLab does not
// refresh the list while the tab is in the background, as it is after a middle click.
async function kernelIsListed(list) {
  for (let tries = 0; !Object.keys(list.specs?.kernelspecs ?? {}).length && tries < 100; tries += !document.hidden) {
    list.refreshSpecs();
    await sleep(50);
  }
}

// The kernel runs in a worker, from which python.js reports.
function listenToPython() {
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", ({ data }) => data?.logitPython && ((python = data.logitPython), show()));
    }
  };
  show();
}

function show() {
  const { state, share, name } = python;
  const isReady = ["ready", "fetched"].includes(state);
  const text = isReady ? (hasRun ? "" : words.ready) : state === "loading" && hasRun ? words.waiting : words[state];
  say("python", fill(text, name));
  say("failure", ["failed", "unreachable"].includes(state) ? text : "");
  progress.hidden = !["loading", "fetching"].includes(state);
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
  bar.dataset.state = state;
}
