// Two libraries give up for good after 2 s. A slow computer needs longer, since this page loads
// all its figures and formulas at once.

// anywidget's limit is on loading a figure's code.
const timeout = AbortSignal.timeout;
AbortSignal.timeout = (ms) => timeout.call(AbortSignal, Math.max(ms, 120000));

// The widget manager's is on finding a figure's state, so ask only when all state has arrived.
async function showWidgets() {
  const manager = () => window.jupyterapp?.widgetManager;
  while (!manager()?.restoredStatus) await new Promise((resume) => setTimeout(resume, 50));
  for (const waiting of document.querySelectorAll("script.widget")) {
    const renderer = manager().rendermime.createRenderer(waiting.type);
    renderer.constructor.attach(renderer, waiting.parentElement);
    renderer.renderModel({ data: JSON.parse(waiting.text), metadata: {}, trusted: true });
    waiting.remove();
  }
}
const overdue = setTimeout(reportUnloaded, 60000);
showWidgets().then(() => (clearTimeout(overdue), (document.getElementById("unloaded").hidden = true)), reportUnloaded);

// Jupyter gives up on a dropped connection after two minutes, but the kernel waits for longer.
setInterval(() => {
  const kernel = window.jupyterapp?.widgetManager?.kernel;
  if (kernel?.connectionStatus === "disconnected" && !kernel.isDisposed) kernel.reconnect().catch(() => {});
}, 3000);
