// Run all and Restart in the bar, and what Python is doing.
import { addButton, bar, progress, say } from "./bar.js";
import { _, sleep, whenOpened } from "./page.js";

const NEEDS_PYTHON = /^(notebook|runmenu|kernelmenu):(run|restart)/;
let python = { state: "loading" }, hasRun = false;

export async function addRunButtons(app) {
  const { commands } = app;
  addButton("running", "run", _("Run all"), () => commands.execute("notebook:run-all-cells"));
  addButton("running", "restart", _("Restart"), () => commands.execute("notebook:restart-kernel"));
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
  const ready = hasRun ? "" : _("Python is ready. Press “Run all”.");
  const text = {
    loading: hasRun ? _("Loading Python. The cells will run when it is ready.") : _("Loading Python. You can read meanwhile."),
    ready,
    fetching: _("Loading {name}…", name),
    fetched: ready,
    failed: _("Python could not be loaded. Check your connection, and reload the page."),
    unreachable: _("A package did not load. Check your connection, and try again."),
  }[state];
  say("python", text);
  say("failure", ["failed", "unreachable"].includes(state) ? text : "");
  progress.hidden = !["loading", "fetching"].includes(state);
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
  bar.dataset.state = state;
}
