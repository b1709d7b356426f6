// Requests to the kernel, and its replies.

const REST_MS = 180; // this long without input, and the picture is redrawn sharp
const PATIENCE_MS = 4000;

// The kernel reports "busy" and "idle" around each request, and JupyterLab redraws its indicators
// for both, which delays the frame. It ignores a message of an unknown type.
const WITHOUT_BUSY_SIGN = {
  iopub: {
    status({ header, content }) {
      // Unlike an assignment, this does not throw if a later JupyterLab freezes its messages.
      if (content.execution_state === "busy") Reflect.set(header, "msg_type", "ignored_status");
    },
  },
};

// One request is in flight at a time. Input that arrives meanwhile waits, and the newest wins.
// The kernel answers in order, so a reply also settles every earlier request whose reply was lost.
function connect(model, { width, onReply, onWaiting }) {
  const view = Math.random().toString(36).slice(2);
  let queue = [], sent = 0, answered = 0, patience = PATIENCE_MS, restTimer, retryTimer;
  const isBusy = () => answered < sent;

  function flush() {
    const events = queue.splice(0);
    clearTimeout(restTimer);
    retryLater();
    const request = { view, serial: ++sent, events, width: Math.round(width() * (events.length ? 1 : devicePixelRatio)) };
    const isQuick = events.every(({ type }) => type === "set" || type === "move"); // a step or an export may be slow
    try {
      model.send(request, isQuick ? WITHOUT_BUSY_SIGN : undefined);
    } catch {
      onWaiting(); // the kernel has gone
    }
  }
  function retryLater() {
    clearTimeout(retryTimer);
    retryTimer = setTimeout(() => {
      onWaiting();
      if (!answered) bypassAnywidget(model);
      patience *= 2; // or requests would pile up behind a long cell
      flush();
    }, patience);
  }
  // An event replaces the last one that waits if their keys are equal. A pen's moves are all kept.
  function send(event, key) {
    const replaced = key && queue.at(-1)?.key === key && queue.pop();
    if (replaced?.via) event.via = [...replaced.via, replaced.at];
    queue.push({ ...event, key });
    if (!isBusy()) return flush();
    if (patience > PATIENCE_MS) {
      patience = PATIENCE_MS;
      retryLater();
    }
  }
  function sharpen() {
    clearTimeout(restTimer);
    restTimer = setTimeout(() => isBusy() || flush(), REST_MS);
  }
  function receive(reply, buffers) {
    const mine = reply.view === view;
    if (mine) {
      [answered, patience] = [reply.serial, PATIENCE_MS];
      // An error ends a run, and the reply to one more step would clear its message.
      if (reply.error) queue = queue.filter(({ type }) => type !== "step");
      if (!isBusy()) clearTimeout(retryTimer);
      if (!isBusy() && queue.length) flush();
    }
    onReply(reply, buffers, mine);
    if (!isBusy() && !reply.sharp) sharpen();
  }
  model.on("msg:custom", receive);
  return {
    send,
    sharpen,
    isBusy,
    // The value at which a control is released does not wait for the reply before it.
    release: () => queue.length && sent - answered < 2 && flush(),
    close() {
      model.off("msg:custom", receive);
      clearTimeout(restTimer);
      clearTimeout(retryTimer);
    },
  };
}
