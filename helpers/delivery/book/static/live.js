// Turns a picture into its live figure. One worker, with one Python, serves the whole page.
import figureScript from "./figure.js";

const listeners = new Map(); // for each figure, what receives the worker's messages
let worker;

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("figure.css", import.meta.url) }));

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const tellAll = (message) => listeners.forEach((listen) => listen(message));
  function fail() {
    started.terminate();
    worker = undefined; // the next touch starts again
    tellAll({ hasFailed: true });
  }
  started.onerror = fail;
  started.onmessage = ({ data }) => {
    if (data.name) listeners.get(data.name)?.(data);
    else if (data.logitPython?.state === "failed") fail();
    else if (data.logitPython?.share !== undefined) tellAll(data.logitPython);
  };
  return started;
}

export function wake(figure, page, _) {
  const [picture, button, status] = ["img", "button", "[role=status]"].map((it) => figure.querySelector(it));
  const name = button.dataset.wake;
  if (listeners.has(name)) return;
  const progress = Object.assign(document.createElement("progress"), { ariaLabel: _("Loading Python…") });
  status.before(progress);
  [figure.dataset.state, button.ariaDisabled, status.textContent] = ["loading", true, _("Loading Python…")];

  function show({ parts, opening }, [frame]) {
    parts.waiting = _("Python is busy. If this message stays, reload the page.");
    const values = { parts, opening: { ...opening, picture: frame } };
    const model = {
      get: (key) => values[key],
      on: (_type, receive) => listeners.set(name, ({ reply, buffers }) => reply && receive(reply, buffers)),
      off: () => listeners.delete(name),
      send: (request) => worker.postMessage({ name, request }),
    };
    const el = document.createElement("div"), hadFocus = document.activeElement === button;
    picture.replaceWith(el);
    figureScript.render({ model, el });
    [figure.dataset.state, status.textContent, document.body.dataset.python] = ["live", "", "ready"];
    // On a phone the picture scrolls sideways, which a keyboard must be able to do too.
    if (!parts.drags.length) el.querySelector(".logit-frame").tabIndex = 0;
    for (const done of [progress, button]) done.remove();
    if (hadFocus) el.querySelector("[tabindex='0'], input, select, button")?.focus({ preventScroll: true });
  }
  listeners.set(name, ({ share, isDrawing, hasFailed, reply, buffers }) => {
    if (share !== undefined) progress.value = share;
    if (isDrawing) status.textContent = _("Drawing the figure…");
    if (reply) show(reply, buffers);
    if (!hasFailed) return;
    listeners.delete(name);
    progress.remove();
    [figure.dataset.state, button.ariaDisabled] = ["failed", false];
    status.textContent = _("This figure did not load. Try again, or open the notebook.");
  });
  worker ??= startWorker();
  worker.postMessage({ name, ...page.figures[name], notebook: page.name, files: page.files });
}
