// The page's end of a live figure. handler.py joins this folder's scripts into one module.
// All text is set as text, never as HTML.

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// `paint` resolves to false if a newer frame has overtaken this one.
function buildPicture(stage, parts, signal) {
  const canvas = make("canvas", stage, { role: "img", ariaLabel: parts.description });
  const context = canvas.getContext("bitmaprenderer");
  const showRest = buildRest(stage.parentElement, canvas, signal);
  let newest = 0, painted = 0;
  return async function paint(bytes, sharp) {
    const number = ++newest;
    // With an <img> or ImageDecoder, Chromium holds on to hundreds of megabytes of old frames.
    const bitmap = await createImageBitmap(new Blob([bytes]));
    if (number < painted) return bitmap.close(), false;
    painted = number;
    if (canvas.width !== bitmap.width) [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    context.transferFromImageBitmap(bitmap);
    Object.assign(canvas.dataset, { sharp: Boolean(sharp), frame: number });
    showRest();
    return true;
  };
}

// On a phone the picture scrolls sideways. What is out of view is repeated underneath, so that one
// panel can be watched while the other is dragged. A tap on the copy swaps the two.
function buildRest(frame, canvas, signal) {
  const rest = Object.assign(document.createElement("canvas"), { className: "logit-rest", ariaHidden: true });
  let from = 0, share = 0; // of the picture's width
  function draw() {
    if (!share) return;
    [rest.width, rest.height] = [share * canvas.width, canvas.height];
    rest.getContext("2d").drawImage(canvas, -from * canvas.width, 0);
  }
  function measure() {
    const inView = frame.clientWidth / frame.scrollWidth, left = frame.scrollLeft / frame.scrollWidth;
    share = inView < 0.75 ? Math.max(inView, 1 - inView) : 0;
    from = left < (1 - inView) / 2 ? 1 - share : 0;
    if (!share) rest.remove();
    else if (!rest.isConnected) frame.after(rest);
    draw();
  }
  rest.onclick = () => frame.scrollTo({ left: from && frame.scrollWidth });
  frame.onscroll = measure;
  const sizes = new ResizeObserver(() => requestAnimationFrame(measure));
  sizes.observe(frame);
  signal.addEventListener("abort", () => sizes.disconnect());
  return draw;
}

function buildReadout(root) {
  const box = make("div", root, { className: "logit-readout" });
  const list = make("div", box, { className: "logit-numbers" });
  const verdict = make("p", box, { className: "logit-verdict", ariaLive: "polite" });
  // The box never shrinks back, so the page does not bounce while the numbers change.
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    const sameWidth = box.dataset.width === String(contentRect.width);
    box.dataset.width = contentRect.width;
    requestAnimationFrame(() => (box.style.minHeight = sameWidth ? `${contentRect.height}px` : ""));
  });
  sizes.observe(box);
  return (status) => {
    while (list.children.length > status.readout.length) list.lastChild.remove();
    status.readout.forEach(([name, value], i) => {
      const pair = list.children[i] ?? make("div", list);
      setText(pair.children[0] ?? make("span", pair), name);
      setText(pair.children[1] ?? make("b", pair), value);
    });
    setText(verdict, status.verdict);
  };
}

// Text in `backticks` is code.
function setMessage(element, text) {
  if (element.logitText === text) return;
  element.logitText = text;
  element.replaceChildren();
  text.split(/`([^`]+)`/).forEach((textContent, i) => textContent && make(i % 2 ? "code" : "span", element, { textContent }));
}

function render({ model, el }) {
  const _ = (text) => parts.translations[text] ?? text;
  const parts = { ...model.get("parts"), _ }, opening = model.get("opening");
  const root = make("div", el, { className: "logit-figure" });
  root.dataset.figure = parts.name;
  const closing = new AbortController();
  claimKeys(root, closing.signal);
  if (parts.captioned) hideStill(root, closing.signal);
  root.style.setProperty("--aspect", parts.aspect);
  root.style.setProperty("--width", `${parts.width}px`);
  root.style.setProperty("--least-width", `${parts.width > 640 ? 0.75 * parts.width : 0}px`);
  const stage = make("div", make("div", root, { className: "logit-frame" }), { className: "logit-stage" });
  const paint = buildPicture(stage, parts, closing.signal);
  let width = parts.width; // kept here, since reading it from the page forces a layout
  const waiting = parts.waiting ?? _("Waiting for the kernel. If this message stays, choose Run > Run All Cells.");
  const link = connect(model, {
    width: () => width,
    onWaiting: () => (setMessage(errorLine, waiting), (errorLine.dataset.waiting = true)),
    onReply(reply, [picture, file], mine) {
      // The numbers wait for the picture, so that the page is rendered once for both.
      if (picture) paint(picture, reply.sharp).then((painted) => painted && show(reply));
      if (reply.error || !reply.sharp || errorLine.dataset.waiting) setMessage(errorLine, reply.error ?? "");
      delete errorLine.dataset.waiting;
      if (file && mine) download(reply.download, file);
      player?.update(reply, mine);
    },
  });

  for (const type of ["pointerup", "change"]) root.addEventListener(type, link.release);
  const controlRow = make("div", root, { className: "logit-controls" });
  const controls = parts.controls.map((control, i) => buildControl(controlRow, control, i, link.send));
  const toolRow = make("div", root, { className: "logit-tools" });
  const player = parts.plays ? buildPlayer(toolRow, parts, link) : null;
  const jump = (event) => () => (player?.pause(), link.send(event));
  const sceneRow = make("div", toolRow, { className: "logit-scenes", role: "group", ariaLabel: _("Scenes") });
  const scenes = (parts.scenes.length > 1 ? parts.scenes : []).map(([name, label]) => [
    name,
    button(sceneRow, label, jump({ type: "scene", name })),
  ]);
  const reset = button(toolRow, _("Reset"), jump({ type: "reset" }), "logit-reset");
  reset.title = _("Undo all your changes to this scene");
  buildFileMenu(toolRow, parts, link.send, player);
  const showReadout = buildReadout(root);
  make("p", root, { className: "logit-note", textContent: parts.note });
  const errorLine = make("p", root, { className: "logit-error", role: "alert" });
  const keyHelp = make("p", root, { className: "logit-tip", ariaLive: "polite" });
  const showHandles = parts.drags.length ? buildHandles(stage, keyHelp, parts, link.send) : () => {};

  function show(status) {
    // While newer input is on its way, the controls stay where the hand has put them.
    controls.forEach((update, i) => update(status.controls[i], !link.isBusy()));
    for (const [name, chip] of scenes) chip.ariaPressed = name === status.scene;
    showHandles(status.handles, !link.isBusy());
    showReadout(status);
  }
  paint(opening.picture, false);
  show(opening);
  player?.update(opening, false);

  // Only a figure in view is worth a sharp frame. This also fetches the state after a reload.
  let visible = false;
  const watchers = [
    new IntersectionObserver((entries) => (visible = entries.at(-1).isIntersecting) && link.sharpen()),
    new ResizeObserver(([{ contentRect }]) => {
      width = contentRect.width;
      if (visible) link.sharpen();
    }),
  ];
  for (const watcher of watchers) watcher.observe(stage);
  return () => {
    player?.stop();
    link.close();
    closing.abort();
    for (const watcher of watchers) watcher.disconnect();
  };
}

export default { render };
