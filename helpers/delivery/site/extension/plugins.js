// Each job is a plugin of its own, so one that fails does not take the others with it.
import { addBar } from "./bar.js";
import { followLinks } from "./links.js";
import { page } from "./page.js";
import { addRunButtons } from "./running.js";
import { keepSaved } from "./saving.js";
import { tapMenus } from "./touch.js";
import { checkUploads } from "./upload.js";
import { offerVersions } from "./versions.js";
import { guardWork } from "./work.js";

// JupyterLab's full interface opens many files in one tab, and has no bar.
if (!page.view) location.replace(`${page.base}tree/index.html${location.search}`);
addBar();

export async function plugins(load) {
  const plugin = (activate, requires) => ({ id: `logit-lessons:${activate.name}`, autoStart: true, activate, requires });
  const jobs = {
    notebooks: [addRunButtons, keepSaved, offerVersions, followLinks],
    edit: [keepSaved],
  };
  const found = [guardWork, tapMenus, ...(jobs[page.view] ?? [])].map((job) => plugin(job));
  if (page.view === "tree") {
    const files = await load("@jupyterlab/filebrowser").catch(console.warn);
    if (files) found.push(plugin(checkUploads, [files.IDefaultFileBrowser]));
  }
  return found;
}
