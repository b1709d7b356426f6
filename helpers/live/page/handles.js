// Dragging by mouse, finger and keyboard.
// Places are [x, y] in fractions of the picture, from its lower left corner.

const MOUSE_REACH_PX = 18, FINGER_REACH_PX = 30;
const TAP_PX = 8; // a press that moves less than this is a tap or click
const DOUBLE_TAP_MS = 500;

const inside = ([x, y], [left, bottom, right, top]) => x >= left && x <= right && y >= bottom && y <= top;
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

function buildHandles(stage, keyHelp, parts, send) {
  Object.assign(stage, { tabIndex: 0, role: "application", ariaLabel: parts.description });
  const ring = make("div", stage, { className: "logit-ring", hidden: true });
  const handles = {
    places: [],
    settled: true, // whether `places` has caught up with the input
    chosen: 0, // the one that the keyboard moves
    all: () => handles.places.flatMap((group, drag) => group.map((at, index) => ({ drag, index, at }))),
    move({ drag, index }, at, first) {
      const event = { type: "move", drag, index, at, first, ...(parts.drags[drag].pen && { via: [] }) };
      handles.settled = false;
      send(event, first ? undefined : `move ${drag} ${index}`);
    },
    add: (drag, at) => send({ type: "add", drag, at }),
    remove: ({ drag, index }) => send({ type: "remove", drag, index }),
    showRing(at) {
      if (ring.hidden !== !at) ring.hidden = !at;
      if (at) Object.assign(ring.style, { left: `${100 * at[0]}%`, bottom: `${100 * at[1]}%` });
    },
  };
  const isHeld = followPointer(stage, parts, handles);
  const showChoice = followKeys(stage, keyHelp, parts, handles);
  return (places, settled) => {
    handles.settled = settled;
    handles.places = stage.logitHandles = places;
    if (!isHeld()) showChoice();
  };
}

function followPointer(stage, { drags, aspect, width }, handles) {
  let pressed = null, held = null, lastTap = null;

  function place(event) {
    const box = stage.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
  }
  function nearest(at, reach) {
    const scale = Math.min(stage.clientWidth, width);
    let best = null;
    for (const handle of handles.all()) {
      const pixels = scale * Math.hypot(handle.at[0] - at[0], (handle.at[1] - at[1]) / aspect);
      const distance = pixels + (drags[handle.drag].ring ? 0 : 8); // a ring wins over a point
      if (distance < reach) [best, reach] = [handle, distance];
    }
    return best;
  }
  function onBar(at, { drag, at: [x, top] }) {
    const [halfWidth, base] = drags[drag].bar;
    return halfWidth > 0 && inside(at, [x - halfWidth, Math.min(base, top), x + halfWidth, Math.max(base, top)]);
  }
  function handleAt(at, event) {
    const reach = event.pointerType === "touch" ? FINGER_REACH_PX : MOUSE_REACH_PX;
    return handles.all().find((handle) => onBar(at, handle)) ?? nearest(at, reach);
  }
  // A panel in which a press anywhere takes handle 0.
  function panelAt(at) {
    const drag = drags.findIndex((d) => d.anywhere && inside(at, d.box));
    return drag < 0 ? null : { drag, index: 0, at };
  }
  const adderAt = (at) => drags.findIndex((d) => d.adds && inside(at, d.box));

  function tap(event, handle) {
    const at = place(event), before = lastTap;
    const isSecond = before && event.timeStamp - before.event.timeStamp < DOUBLE_TAP_MS && apart(event, before.event) < 2 * TAP_PX;
    lastTap = isSecond ? null : { event, handle };
    if (isSecond) {
      // A double click on empty space has added one point, and must not take it away again.
      if (handle && before.handle && drags[handle.drag].removes) handles.remove(handle);
    } else if (!handle && panelAt(at)) handles.move(panelAt(at), at, true);
    else if (!handle && adderAt(at) >= 0) handles.add(adderAt(at), at);
  }
  function hover(event) {
    const at = place(event), handle = handleAt(at, event), panel = panelAt(at);
    handles.showRing(handle?.at);
    stage.title = drags[(handle ?? panel)?.drag]?.label ?? "";
    stage.style.cursor = handle ? "grab" : panel ? "crosshair" : adderAt(at) >= 0 ? "copy" : "";
  }
  function dragTo(event) {
    const [x, y] = place(event);
    handles.move(held, [x + held.offset[0], y + held.offset[1]], held.first);
    held.first = false;
  }
  function letGo() {
    pressed = held = null;
    stage.style.cursor = "";
  }

  stage.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    const at = place(event), panel = panelAt(at);
    // A finger that is on neither a handle nor a drawing pad may be about to scroll.
    const takesPanel = panel && (event.pointerType !== "touch" || drags[panel.drag].pen);
    const handle = handleAt(at, event) ?? (takesPanel ? panel : null);
    pressed = event;
    if (!handle) return;
    const { anywhere } = drags[handle.drag];
    held = { ...handle, offset: anywhere ? [0, 0] : [handle.at[0] - at[0], handle.at[1] - at[1]], first: true };
    handles.chosen = handles.all().findIndex((h) => h.drag === handle.drag && h.index === handle.index);
    stage.setPointerCapture(event.pointerId);
    stage.style.cursor = "grabbing";
    handles.showRing(null);
    if (anywhere) dragTo(event);
  };
  // touchstart follows pointerdown, and is the last chance to stop the page from scrolling.
  stage.addEventListener("touchstart", (event) => held && event.preventDefault(), { passive: false });
  stage.onpointermove = (event) => {
    if (!event.isPrimary) return;
    if (pressed && apart(event, pressed) > TAP_PX) pressed = null;
    if (!held) return hover(event);
    // A busy browser merges several moves into one event.
    const merged = drags[held.drag].pen ? (event.getCoalescedEvents?.() ?? []) : [];
    (merged.length ? merged : [event]).forEach(dragTo);
  };
  stage.onpointerup = (event) => {
    if (!event.isPrimary) return;
    if (pressed) tap(event, held);
    letGo();
  };
  stage.onpointercancel = letGo;
  stage.onpointerleave = () => handles.showRing(null);
  return () => held !== null;
}

function followKeys(stage, keyHelp, { drags, _ }, handles) {
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  const adder = drags.findIndex((d) => d.adds);
  // The keys move a cursor of their own, so that they can pull a handle out of a snap.
  let cursor = null, penUp = false;

  function showChoice() {
    if (!stage.matches(":focus-visible")) return;
    handles.chosen = Math.max(0, Math.min(handles.chosen, handles.all().length - 1));
    const handle = handles.all()[handles.chosen], drag = drags[handle?.drag];
    handles.showRing((drag?.pen && cursor) || handle?.at);
    const number = handles.places[handle?.drag]?.length > 1 ? ` ${handle.index + 1}` : "";
    const help = [
      drag && `${drag.label}${number} — ` + _("Arrow keys move it (Shift: finely). Enter picks the next one."),
      drag?.pen && (penUp ? _("Space puts the pen down.") : _("Space lifts the pen.")),
      drag?.removes && _("Delete removes it."),
      adder >= 0 && _("+ adds a point."),
    ];
    setText(keyHelp, help.filter(Boolean).join(" "));
    keyHelp.style.visibility = "";
  }
  function nudge(handle, direction, share) {
    const { box, pen } = drags[handle.drag], first = !cursor;
    if (first && pen && !penUp) handles.move(handle, handle.at, true);
    // A cursor that ran past the handle's limit turns back from the handle.
    const overshot = (value, i) => !pen && handles.settled && direction[i] * (value - handle.at[i]) < 0;
    const start = (cursor ?? handle.at).map((value, i) => (overshot(value, i) ? handle.at[i] : value));
    cursor = start.map((value, i) =>
      Math.min(box[i + 2], Math.max(box[i], value + direction[i] * share * (box[i + 2] - box[i]))));
    if (!(pen && penUp)) handles.move(handle, cursor, first && !pen);
  }

  stage.onfocus = showChoice;
  stage.addEventListener("pointerdown", () => (cursor = null));
  stage.onblur = () => {
    [cursor, penUp] = [null, false];
    handles.showRing(null);
    // It keeps its room: if the page shifted now, the click that took the focus would miss.
    keyHelp.style.visibility = "hidden";
  };
  stage.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const all = handles.all(), handle = all[handles.chosen];
    if (event.key in ARROWS && handle) {
      nudge(handle, ARROWS[event.key], event.shiftKey ? 0.005 : 0.025);
    } else if (event.key === " " && drags[handle?.drag]?.pen) {
      penUp = !penUp;
      if (!penUp && cursor) handles.move(handle, cursor, true);
    } else if (event.key === "Enter" && handle) {
      [handles.chosen, cursor] = [(handles.chosen + all.length + (event.shiftKey ? -1 : 1)) % all.length, null];
    } else if (event.key === "+" && adder >= 0) {
      const [left, bottom, right, top] = drags[adder].box;
      [handles.chosen, cursor] = [handles.places.slice(0, adder + 1).flat().length, null];
      handles.add(adder, [(left + right) / 2, (bottom + top) / 2]);
      return event.preventDefault(), event.stopPropagation(); // the new point shows with the reply
    } else if (["Delete", "Backspace"].includes(event.key) && handle) {
      cursor = null;
      handles.remove(handle);
    } else return;
    event.preventDefault();
    event.stopPropagation();
    showChoice();
  };
  return showChoice;
}
