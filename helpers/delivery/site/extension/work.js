// The one rule for work: whatever replaces a notebook keeps the old one.
import { say } from "./bar.js";
import { isNotebook, nameOf, notebookIn, published, writingOf } from "./notebook.js";
import { _, page } from "./page.js";
import { forgetVersion } from "./released.js";
import { claim } from "./tabs.js";

// JupyterLite's own operations, which replace a file without a word.
export const drive = {};

// Uploads, renaming, Save As, checkpoints and Python all go through the contents manager.
export function guardWork({ serviceManager: { contents } }) {
  for (const name of ["get", "save", "rename", "delete", "restoreCheckpoint"]) drive[name] = contents[name].bind(contents);
  const guarded = (path, action, file) => (isNotebook(path) ? replace(path, action, { file }) : action());

  contents.save = (path, file) => guarded(path, () => drive.save(path, file), file);
  contents.restoreCheckpoint = (path, id) => guarded(path, () => drive.restoreCheckpoint(path, id));
  contents.rename = (from, to) =>
    from === to ? drive.get(to) : owning(from, () => guarded(to, () => drive.rename(from, to)));
  // In My files, the student has asked to delete. Elsewhere it is how Save As overwrites.
  contents.delete = (path) => (page.view === "tree" ? owning : guarded)(path, () => drive.delete(path));
}

// Runs `action`, which replaces the file, once any work in it is safe under the name `copy`.
// `mayReplace` can call it off, and is asked only if there is such work.
export function replace(path, action, { file, copy, mayReplace = () => true }) {
  return owning(path, async () => {
    const old = await stored(path);
    if (await holdsWork(old, file)) {
      copy ??= await nameForCopy(path);
      if (!mayReplace(copy)) return null;
      await drive.save(copy, { type: old.type, format: old.format, content: old.content });
      say("work", _("The file that was replaced is kept in My files, as {name}", nameOf(copy)));
    }
    const result = await action();
    forgetVersion(path);
    return result;
  });
}

export async function nameForCopy(path) {
  const time = new Date().toLocaleString("sv").replaceAll(":", "."); // 2030-01-31 14.05.09
  for (let count = 1; ; count++) {
    const label = ` (${_("my work")} ${time}${count > 1 ? ` ${count}` : ""})`;
    const copy = path.replace(/(\.[^./]*)?$/, (extension) => label + extension);
    if (!(await stored(copy, false))) return copy;
  }
}

export const stored = (path, content = true) =>
  drive.get(path, { content }).catch((error) => (error.response?.status === 404 ? null : Promise.reject(error)));

async function holdsWork(old, replacement) {
  if (!old?.content || old.type === "directory") return false;
  const notebook = isNotebook(old.path) && notebookIn(old);
  if (!notebook) return true;
  const others = [replacement && notebookIn(replacement), await published(old.path)];
  return !others.map(writingOf).includes(writingOf(notebook));
}

// A tab that has the file open saves it and stops, or it would put its own version back.
async function owning(path, action) {
  const release = path === page.path || !isNotebook(path) ? null : await claim(path);
  return action().finally(release);
}
