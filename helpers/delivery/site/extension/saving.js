// Opens the tab's file, keeps it saved, and shows whether it is.
import { addButton, bar, saved, say } from "./bar.js";
import { asFile, bytesOf, nameOf, notebookIn } from "./notebook.js";
import { tidyOutputs } from "./outputs.js";
import { _, addressOf, page, sleep, whenOpened } from "./page.js";
import { addVersion } from "./released.js";
import { claim } from "./tabs.js";
import { drive, replace, stored } from "./work.js";

const INTERVAL = 1000;
const UNSAVED = _("Not saved: the browser's storage may be full. Press “Download” now.");

let context, release;
let lastSeen; // when the file was stored, as this tab last read or wrote it
let hasFailed = false, isStopped = false;

export async function keepSaved(app) {
  addButton("files", "download", _("Download"), download);
  interceptOwnFile(app.serviceManager.contents);
  whenOpened(app).then((widget) => autosave(app, widget.context));
  // The app waits for this, so the file is read after its last owner has saved it.
  if (page.path) release = await claim(page.path, handOver);
}

// Resolves to whether all the work is stored.
export async function save() {
  if (context?.model.dirty && !isStopped) await context.save().catch(() => {});
  return !hasFailed;
}

export function setEditable(isEditable) {
  document.getElementById("main")?.toggleAttribute("inert", !isEditable);
  for (const button of bar.querySelectorAll("div button:not(#logit-download)")) button.disabled = !isEditable;
}

// Runs `action`, which replaces the stored file, and opens the result.
export async function reloadAfter(action) {
  isStopped = true;
  try {
    await action();
  } catch (error) {
    isStopped = false;
    throw error;
  }
  reload();
}

function reload() {
  if (context && !hasFailed) context.model.dirty = false; // or the browser would warn of a loss
  location.reload();
}

async function handOver() {
  setEditable(false);
  await save();
  isStopped = true;
  bar.dataset.elsewhere = true;
  say("tab", _("This file was opened or replaced in another tab."));
  addButton("status", "resume", _("Continue here"), reload);
  show();
}

function interceptOwnFile(contents) {
  const names = ["get", "save", "rename", "createCheckpoint"];
  const [get, saveOther, rename, createCheckpoint] = names.map((name) => contents[name].bind(contents));
  // Python's reads and writes do not name the document's type.
  const isOwn = (path, options) => path === page.path && options?.type === (page.view === "notebooks" ? "notebook" : "file");
  let writing = Promise.resolve();
  contents.get = (path, options) => (isOwn(path, options) && options.content ? read(path, options) : get(path, options));
  contents.save = (path, file) => (isOwn(path, file) ? (writing = writing.catch(() => {}).then(() => write(path, file))) : saveOther(path, file));
  // Or a save that is still due could go to the old name.
  contents.rename = (from, to) => (from === page.path ? save().then(() => rename(from, to)) : rename(from, to));
  // When storage is full, a failed checkpoint would keep the lesson from opening.
  contents.createCheckpoint = (path) => createCheckpoint(path).catch(() => ({ id: "", last_modified: lastSeen }));
}

async function read(path, options) {
  if (page.view !== "notebooks") return drive.get(path, options).then((file) => ((lastSeen = file.last_modified), file));
  const file = await stored(path), notebook = file && notebookIn(file);
  if (!notebook) {
    bar.dataset.unreadable = true;
    if (file) say("reading", _("This notebook is damaged. “Fresh copy” or an upload can replace it."));
    else say("reading", _("There is no notebook at this address. Look in All lessons or My files."));
    return new Promise(() => {}); // the bar says more than JupyterLab's error dialog would
  }
  lastSeen = file.last_modified;
  tidyOutputs(notebook);
  await addVersion(path, notebook).catch(console.warn);
  return { ...file, ...asFile(notebook) };
}

async function write(path, file) {
  // JupyterLab shows no dialog for an error of this name. It would come back every second.
  const quietly = (cause) => Object.assign(new Error(UNSAVED, { cause }), { name: "ModalCancelError" });
  if (isStopped) throw quietly();
  try {
    const isAsSeen = (await stored(path, false))?.last_modified === lastSeen;
    const store = () => drive.save(path, file);
    const result = await (isAsSeen ? store() : replace(path, store, { file }));
    lastSeen = result.last_modified;
    hasFailed = false;
    return result;
  } catch (error) {
    hasFailed = true;
    throw quietly(error);
  } finally {
    show();
  }
}

async function autosave(app, opening) {
  await opening.ready;
  context = opening;
  // write() keeps both versions of a file that has changed meanwhile, so there is nothing to ask.
  context.lastModifiedCheckMargin = Infinity;
  context.model.stateChanged.connect(show);
  show();
  followRenaming(app);

  document.addEventListener("visibilitychange", save);
  // The Back button can bring the page back as it was, after another tab has changed the file.
  addEventListener("pageshow", ({ persisted }) => persisted && reload());
  bar.addEventListener("click", async (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    await save();
    location.assign(link.href);
  });
  // JupyterLab's own timer waits ten times as long as the last save took.
  for (;;) await sleep(INTERVAL).then(save);
}

function followRenaming({ commands }) {
  const showAddress = () => history.replaceState(null, "", addressOf(page.path, page.view));
  context.pathChanged.connect(async (_context, path) => {
    page.path = path;
    lastSeen = context.contentsModel.last_modified;
    showAddress();
    release();
    release = await claim(path, handOver);
  });
  // The command goes on to set an address that only a Jupyter server has.
  commands.commandExecuted.connect((_commands, { id, result }) => id === "application:rename" && result.then(showAddress));
}

function show() {
  const state = hasFailed ? "failed" : context?.model.dirty && !isStopped ? "saving" : "saved";
  bar.dataset.saved = state;
  saved.textContent = { saving: _("Saving…"), saved: _("Saved") }[state] ?? "";
  say("saving", hasFailed ? UNSAVED : "");
}

// Taken from the page, so a backup does not depend on the browser's storage.
async function download() {
  const isOpen = context && (!isStopped || hasFailed);
  const file = isOpen ? null : await stored(page.path);
  if (!isOpen && !file) return;
  const asText = () => (page.view === "notebooks" ? JSON.stringify(context.model.toJSON(), null, 1) : context.model.toString());
  const href = URL.createObjectURL(new Blob([isOpen ? asText() : bytesOf(file)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: nameOf(page.path) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  save();
}
