// Sliders, menus and buttons.

function buildControl(row, control, index, send) {
  const set = (position) => send({ type: "set", control: index, position }, `set ${index}`);
  if (control.kind === "button") {
    button(row, control.label, () => send({ type: "set", control: index, position: 0 }));
    return () => {};
  }
  const box = make("label", row, { className: `logit-${control.kind}` });
  make("span", box, { textContent: control.label });
  if (control.kind === "toggle") {
    const input = make("input", box, { type: "checkbox", onchange: () => set(+input.checked) });
    return ({ position }, settled) => settled && (input.checked = position);
  }
  if (control.kind === "choice") {
    const menu = make("select", box, { onchange: () => set(menu.selectedIndex) });
    for (const textContent of control.options) make("option", menu, { textContent });
    return ({ position }, settled) => settled && (menu.selectedIndex = position);
  }
  const input = make("input", box, { type: "range", min: 0, max: control.positions });
  input.ariaLabel = control.label;
  input.oninput = () => set(+input.value);
  input.onpointerdown = () => input.focus({ preventScroll: true }); // Safari does not
  const value = make("span", box, { className: "logit-value" });
  value.style.minWidth = `${control.characters}ch`; // or the track would change length in mid-drag
  return ({ position, text }, settled) => {
    if (settled && +input.value !== position) input.value = position;
    setText(value, (input.ariaValueText = text));
  };
}

// The page asks for each step, so pausing is immediate and a closed tab stops the run.
function buildPlayer(row, { _, seconds }, link) {
  let playing = false, recording = false, timer, lastStep = 0;
  const toggle = button(row, _("Play"), () => (playing ? pause() : play()), "logit-play");
  button(row, _("Step"), () => (pause(), link.send({ type: "start" }), step()), "logit-step");
  const rewind = button(row, _("Rewind"), () => (pause(), link.send({ type: "rewind" })), "logit-rewind");
  rewind.title = _("Go back to the start of the run, and keep your settings");
  const bar = make("progress", row, { max: 1, value: 0, ariaLabel: _("Progress") });

  function step() {
    lastStep = performance.now();
    link.send({ type: "step" }, "step");
  }
  function setPlaying(value) {
    playing = value;
    clearTimeout(timer);
    toggle.textContent = playing ? _("Pause") : _("Play");
    toggle.dataset.playing = playing;
  }
  function play(record = false) {
    setPlaying(true);
    recording = record;
    link.send({ type: "start", record });
  }
  function pause() {
    if (playing && recording) link.send({ type: "pause" });
    setPlaying(false);
  }
  function update({ progress, error }, mine) {
    bar.value = progress ?? 0;
    if (!playing || !mine) return;
    if (error) return setPlaying(false);
    if (link.isBusy() && progress >= 1) return;
    if (progress >= 1) return setPlaying(false);
    clearTimeout(timer);
    timer = setTimeout(step, lastStep + 1000 * seconds - performance.now());
  }
  return { play, pause, update, stop: () => setPlaying(false) };
}

function buildFileMenu(row, { _, sceneBytes }, send, player) {
  const menu = make("details", row, { className: "logit-files" });
  const summary = make("summary", menu, { textContent: _("Save / load") });
  summary.onclick = () => summary.focus(); // Safari does not, and Escape needs the focus
  menu.onkeydown = (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    menu.open = false;
    summary.focus();
  };
  const list = make("div", menu, { onclick: () => (menu.open = false) });
  const save = (format) => () => send({ type: "save", format });
  for (const format of ["png", "svg", "pdf"]) button(list, format.toUpperCase(), save(format));
  if (player) button(list, _("GIF of the run"), () => player.play(true));
  button(list, _("Save scene"), save("json"));
  const picker = make("input", menu, { type: "file", accept: ".json", hidden: true });
  button(list, _("Load scene"), () => picker.click());
  picker.onchange = () => {
    const reader = new FileReader();
    reader.onload = () => send({ type: "load", content: reader.result.split(",")[1] ?? "" });
    reader.readAsDataURL(picker.files[0].slice(0, sceneBytes + 1));
    player?.pause();
    picker.value = "";
  };
}

function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
