// The page's end of the workbench's menus. panel.py joins it to the live figures' front_end.js.
// All text is set as text, never as HTML.

const PIECE_BYTES = 1_000_000;
const PATIENCE_MS = 4000;

function render({ model, el }) {
  const { words, options, mostBytes } = model.get("parts");
  const root = make("div", el, { className: "logit-workbench" });
  const closing = new AbortController();
  claimKeys(root, closing.signal);
  hideStill(root, closing.signal);
  const row = () => make("div", root, { className: "logit-row" });
  const [fileRow, menuRow, featureRow, statusRow] = [row(), row(), row(), row()];

  // Jobs run one after another, and the menus follow the kernel only when none is left.
  let jobs = Promise.resolve(), waiting = 0, pending = null, pings, stopping = false, heard = false;
  function send(request, buffers = []) {
    try {
      model.send(request, undefined, buffers);
    } catch {
      report(0, words.waiting); // the kernel has gone
    }
  }
  // The kernel answers in order, so the answer to a ping stands in for one that was lost.
  function ask(request, buffers) {
    const id = Math.random().toString(36).slice(2);
    return new Promise((resolve) => {
      pending = { id, resolve };
      pings = setInterval(() => {
        if (!heard) bypassAnywidget(model);
        send({ type: "ping", id });
      }, PATIENCE_MS);
      send({ ...request, id }, buffers);
    }).finally(() => clearInterval(pings));
  }
  // The kernel fits for a moment and answers "more", so that Stop can act between two fits.
  async function change(request) {
    let more = await ask(request);
    while (more) {
      stop.hidden = false;
      more = await ask({ type: stopping ? "stop" : "step" });
    }
  }
  function receive({ done, more, share, text }) {
    heard = true;
    if (!done) report(share, text);
    else if (done === pending?.id) pending.resolve(more);
  }
  function run(job) {
    root.ariaBusy = ++waiting > 0;
    errorLine.textContent = "";
    if (waiting === 1) report(0, words.waiting, true);
    jobs = jobs.then(job).then(() => "", () => words.unreadable).then((failure) => {
      root.ariaBusy = --waiting > 0;
      if (!waiting) [stopping, stop.hidden, stop.disabled] = [false, true, false];
      report(1, "");
      show();
      if (failure) errorLine.textContent = failure;
    });
  }
  async function upload(file) {
    // The kernel refuses a file that is too large by its size alone, so none of it is sent.
    for (let start = 0; start < file.size && file.size <= mostBytes; start += PIECE_BYTES) {
      await ask({ type: "piece", start }, [await file.slice(start, start + PIECE_BYTES).arrayBuffer()]);
      report(start / file.size, words.uploading);
    }
    await change({ type: "uploaded", name: file.name, size: file.size });
  }
  let newest = 0;
  function choose() {
    const choices = Object.fromEntries(Object.entries(menus).map(([key, menu]) => [key, menu.value]));
    choices.features = [...ticks.querySelectorAll(":checked")].map((box) => box.value);
    if (menus.sheet.parentNode.hidden) delete choices.sheet;
    const number = ++newest; // of several quick changes, only the last is worth fitting
    run(() => number === newest && change({ type: "choose", choices }));
  }

  const picker = make("input", fileRow, { type: "file", accept: ".csv,.tsv,.txt,.xlsx", hidden: true });
  picker.onchange = () => {
    const [file] = picker.files;
    if (file) run(() => upload(file));
    picker.value = ""; // or choosing the same file again, once it is corrected, would do nothing
  };
  button(fileRow, words.upload, () => picker.click(), "logit-upload");
  const path = make("input", fileRow, { type: "text", placeholder: words.path, ariaLabel: words.path });
  const open = () => path.value.trim() && run(() => change({ type: "path", path: path.value }));
  path.onkeydown = (event) => event.key === "Enter" && !event.isComposing && open();
  button(fileRow, words.open, open);
  const fileName = make("b", fileRow, { className: "logit-file" });

  const menus = {};
  for (const key of ["sheet", "target", "task", "header", "decimal", "encoding"]) {
    const label = make("label", menuRow);
    make("span", label, { textContent: words[key] });
    menus[key] = make("select", label, { name: key, onchange: choose });
  }
  button(menuRow, words.split, () => run(() => change({ type: "split" })));
  make("span", featureRow, { textContent: words.features });
  const ticks = make("div", featureRow, { className: "logit-ticks", role: "group", ariaLabel: words.features });
  button(featureRow, words.all, () => {
    for (const box of ticks.querySelectorAll("input")) box.checked ||= model.get("status").suitable.includes(box.value);
    choose();
  });

  const bar = make("progress", statusRow, { max: 1, hidden: true, ariaLabel: words.progress });
  const stop = button(statusRow, words.stop, () => (stopping = stop.disabled = true));
  stop.hidden = true;
  const summary = make("p", statusRow, { className: "logit-summary", ariaLive: "polite" });
  const errorLine = make("p", root, { className: "logit-error", role: "alert" });

  let patience;
  function report(share, text, later = false) {
    clearTimeout(patience);
    if (later) return (patience = setTimeout(() => report(share, text), PATIENCE_MS));
    Object.assign(bar, { value: share, hidden: !text });
    summary.textContent = text || (model.get("status").summary ?? "");
  }

  // Lists are rebuilt only when they change, so that the keyboard keeps its place.
  function fill(parent, items, add) {
    const key = JSON.stringify(items);
    if (parent.logitItems === key) return;
    parent.logitItems = key;
    parent.replaceChildren();
    items.forEach(add);
  }
  function show() {
    if (waiting) return;
    const status = model.get("status"), twice = (name) => [name, name];
    const lists = { ...options, target: status.columns.map(twice), sheet: status.sheets.map(twice) };
    for (const [key, menu] of Object.entries(menus)) {
      fill(menu, lists[key], ([value, textContent]) => make("option", menu, { value, textContent }));
      menu.value = status[key];
    }
    menus.sheet.parentNode.hidden = status.sheets.length < 2;
    fill(ticks, status.columns, (name) => {
      const label = make("label", ticks);
      make("input", label, { type: "checkbox", value: name, onchange: choose });
      make("span", label, { textContent: name });
    });
    for (const box of ticks.querySelectorAll("input")) {
      box.checked = status.features.includes(box.value);
      box.parentNode.hidden = box.value === status.target;
      box.parentNode.className = status.suitable.includes(box.value) ? "" : "logit-unsuitable";
    }
    fileName.textContent = status.file;
    summary.textContent = status.summary ?? "";
    errorLine.textContent = status.error ?? "";
  }

  // A slow file that the cell opened is left unfinished, for the page to carry on with.
  function follow() {
    show();
    if (!waiting && model.get("status").unfinished) run(() => change({ type: "step" }));
  }

  model.on("msg:custom", receive);
  model.on("change:status", follow);
  if (model.get("status").columns) follow();
  else run(() => bypassAnywidget(model).then(() => change({ type: "ping" }))); // the status was dropped
  return () => {
    closing.abort();
    model.off("msg:custom", receive);
    model.off("change:status", follow);
    clearTimeout(patience);
    clearInterval(pings);
  };
}

export default { render };
