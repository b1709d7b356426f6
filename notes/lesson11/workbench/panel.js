// The page's end of the workbench's menus. panel.py joins it to the live figures' front_end.js
// and connection.js. All text is set as text, never as HTML.

const PIECE_BYTES = 1_000_000;

function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

function render({ model, el }) {
  const { translations, encodings } = model.get("parts");
  const _ = (text) => translations[text] ?? text;
  const automatic = ["", _("automatic")];
  // Each menu's label, and the options that it has whatever the table.
  const MENUS = {
    sheet: [_("sheet")],
    target: [_("target")],
    task: [_("is"), automatic, ["classification", _("a class")], ["regression", _("a number")]],
    group: [_("keep together"), automatic, ["none", _("nothing")]],
    header: [_("names"), ["", _("from the header")], ["none", _("no header")]],
    decimal: [_("decimal"), automatic, [".", _("point: 1.5")], [",", _("comma: 1,5")]],
    encoding: [_("encoding"), automatic, ...encodings.map((name) => [name.toLowerCase(), name])],
  };
  const root = make("div", el, { className: "logit-workbench" });
  const closing = new AbortController();
  claimKeys(root, closing.signal);
  hideStill(root, closing.signal);
  const row = () => make("div", root, { className: "logit-row" });
  const [fileRow, menuRow, featureRow, statusRow] = [row(), row(), row(), row()];

  let status = model.get("opening"), file = null, failure = "";
  const waiting = _("Waiting for the kernel. If it was restarted, choose Run > Run All Cells.");
  const link = connect(model, {
    width: () => 0,
    onWaiting: () => (summary.textContent = `${status.progress?.text ?? ""} ${waiting}`),
    onReply(reply, _buffers, mine) {
      status = reply.status;
      if (link.isBusy()) return; // the menus stay as the hand has put them
      show();
      if (mine && status.progress) carryOn(status.progress);
    },
  });
  // Of several quick changes with the same key, only the last is sent.
  function change(event, key) {
    root.ariaBusy = true;
    errorLine.textContent = failure = "";
    link.send(event, key);
  }
  async function carryOn({ wanted: start }) {
    if (start === undefined) return link.send({ type: "step" }, "step");
    const source = file;
    try {
      const content = await base64Of(source.slice(start, start + PIECE_BYTES));
      if (source === file) link.send({ type: "piece", start, content });
    } catch {
      failure = _("The browser could not read that file. Choose it again.");
      link.send({ type: "stop" });
    }
  }
  function choose() {
    const choices = Object.fromEntries(Object.entries(menus).map(([key, menu]) => [key, menu.value]));
    choices.features = [...ticks.querySelectorAll(":checked")].map((box) => box.value);
    if (menus.sheet.parentNode.hidden) delete choices.sheet;
    change({ type: "choose", choices }, "choose");
  }

  const picker = make("input", fileRow, { type: "file", accept: ".csv,.tsv,.txt,.xlsx", hidden: true });
  picker.onchange = () => {
    if (!picker.files.length) return;
    [file] = picker.files;
    change({ type: "upload", name: file.name, size: file.size });
    picker.value = ""; // or choosing the same file again, once it is corrected, would do nothing
  };
  button(fileRow, _("Upload a file…"), () => picker.click(), "logit-upload");
  const path = make("input", fileRow, { type: "text", placeholder: _("or type a file's path"), ariaLabel: _("or type a file's path") });
  const open = () => path.value.trim() && change({ type: "path", path: path.value });
  path.onkeydown = (event) => event.key === "Enter" && !event.isComposing && open();
  button(fileRow, _("Open"), open);
  const fileName = make("b", fileRow, { className: "logit-file" });

  const menus = {};
  for (const [key, [textContent]] of Object.entries(MENUS)) {
    const label = make("label", menuRow);
    make("span", label, { textContent });
    menus[key] = make("select", label, { name: key, onchange: choose });
  }
  button(menuRow, _("New split"), () => change({ type: "split" }));
  make("span", featureRow, { textContent: _("features") });
  const ticks = make("div", featureRow, { className: "logit-ticks", role: "group", ariaLabel: _("features") });
  button(featureRow, _("All"), () => {
    for (const box of ticks.querySelectorAll("input")) box.checked ||= status.suitable.includes(box.value);
    choose();
  });

  const bar = make("progress", statusRow, { max: 1, ariaLabel: _("Progress") });
  const stop = button(statusRow, _("Stop"), () => change({ type: "stop" }));
  const summary = make("p", statusRow, { className: "logit-summary", ariaLive: "polite" });
  const errorLine = make("p", root, { className: "logit-error", role: "alert" });

  // Lists are rebuilt only when they change, so that the keyboard keeps its place.
  function fill(parent, items, add) {
    const key = JSON.stringify(items);
    if (parent.logitItems === key) return;
    parent.logitItems = key;
    parent.replaceChildren();
    items.forEach(add);
  }
  function show() {
    const { progress } = status, twice = (name) => [name, name];
    const group = status.groups.map((name) => [`=${name}`, name]);
    const ofTable = { group, target: status.columns.map(twice), sheet: status.sheets.map(twice) };
    for (const [key, menu] of Object.entries(menus)) {
      const options = [...MENUS[key].slice(1), ...(ofTable[key] ?? [])];
      fill(menu, options, ([value, textContent]) => make("option", menu, { value, textContent }));
      if (menu.value !== status[key]) menu.value = status[key];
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
    root.ariaBusy = Boolean(progress);
    bar.hidden = stop.hidden = !progress;
    bar.value = progress?.share ?? 0;
    summary.textContent = progress?.text ?? status.summary;
    errorLine.textContent = failure || status.error;
  }

  show();
  link.sharpen(); // fetches the status after a reload, and carries on with a slow opening
  return () => {
    closing.abort();
    link.close();
  };
}

export default { render };
