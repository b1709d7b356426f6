// The bar above every page. The other scripts give it buttons, and things to say.
import { _, folderOf, page } from "./page.js";

// Only one message shows at a time: the first of these that has a text.
const TOPICS = ["saving", "tab", "reading", "failure", "work", "version", "python"];
const messages = {};

const make = (tag, parent, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
export const bar = make("nav", document.body, { id: "logit-bar", lang: page.language });
const home = make("a", bar, { id: "logit-home", href: `${page.base}../index.html#${page.language}`, ariaLabel: _("All lessons") });
const running = make("div", bar);
const status = make("p", bar);
const files = make("div", bar);
export const progress = make("progress", status, { hidden: true });
const message = make("span", status, { id: "logit-message", role: "status" });
export const saved = make("small", status, { id: "logit-saved" });
const places = { running, status, files };

export function addBar() {
  make("link", document.head, { rel: "stylesheet", href: new URL("bar.css", import.meta.url) });
  make("span", home, { textContent: _("All lessons") });
  const href = `${page.base}tree/index.html?file-browser-path=/${folderOf(page.language).slice(0, -1)}`;
  if (page.view !== "tree") make("a", files, { href, textContent: _("My files") });
  // A long message wraps, and JupyterLite must make room for it.
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--logit-bar", `${bar.offsetHeight}px`);
    dispatchEvent(new Event("resize"));
  }).observe(bar);
}

export const addButton = (place, name, textContent, onclick) =>
  make("button", places[place], { id: `logit-${name}`, textContent, onclick });

export function say(topic, text = "") {
  messages[topic] = text;
  const shown = TOPICS.map((name) => messages[name]).find(Boolean) ?? "";
  if (message.textContent !== shown) message.textContent = shown;
}
