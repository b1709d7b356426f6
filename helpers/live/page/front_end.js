// What live figures and the workbench both need in order to work in every notebook front end.

function make(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function button(parent, textContent, onclick, className = "") {
  return make("button", parent, { type: "button", textContent, onclick, className });
}

// anywidget drops every message to a widget whose code took over two seconds to load.
async function bypassAnywidget(model) {
  const base = await model.widget_manager?.get_model(model.get("parts").id).catch(() => null);
  base?.comm?.on_msg(({ content: { data }, buffers }) => {
    if (data.method === "custom") base.trigger("msg:custom", data.content, buffers);
    if (data.method === "update") base.set_state(data.state);
  });
}

// Jupyter would take arrows, Enter and letters as its own shortcuts. Notebook 7 sees a key before
// the widget does, and leaves it alone only if the focused element itself has this attribute.
function claimKeys(root, signal) {
  const CLAIMED = "data-lm-suppress-shortcuts";
  function claim({ target, key, shiftKey, ctrlKey, metaKey }) {
    if (!root.contains(target)) return;
    const runsCell = key === "Enter" && shiftKey;
    const leaves = key === "Escape" && !target.closest("details[open]");
    target.toggleAttribute(CLAIMED, !(ctrlKey || metaKey || runsCell || leaves));
  }
  addEventListener("keydown", claim, { capture: true, signal });
  root.onkeydown = (event) => {
    if (event.target.hasAttribute(CLAIMED)) event.stopPropagation();
  };
}

// The two outputs before a widget are its still picture and caption. Every front end wraps
// outputs in its own way, so look outwards for the caption.
function hideStill(root, signal) {
  let outputs = [];
  const attached = new ResizeObserver(() => setTimeout(hide)), replaced = new MutationObserver(hide);
  function hide() {
    let node = root;
    while (node && !node.previousElementSibling?.querySelector(".logit-still")) node = node.parentElement;
    if (!node || signal.aborted) return;
    const caption = node.previousElementSibling;
    outputs = [caption, caption.previousElementSibling].filter(Boolean);
    for (const output of outputs) output.style.display = "none";
    attached.disconnect();
    replaced.observe(node.parentElement, { childList: true });
  }
  setTimeout(hide); // by then the widget is usually in its output
  attached.observe(root);
  signal.addEventListener("abort", () => {
    for (const observer of [attached, replaced]) observer.disconnect();
    for (const output of outputs) output.style.display = "";
  });
}
