// Uploading in My files: a damaged notebook is refused, and the question comes only if work is at stake.
import { say } from "./bar.js";
import { asFile, isNotebook, nameOf, notebookIn, published, sourceOf } from "./notebook.js";
import { _, folderOf, languageOf, languages } from "./page.js";
import { drive, replace } from "./work.js";

export function checkUploads(_app, { model }) {
  // Both the Upload button and dropping a file come here.
  model.upload = async (upload, folder = model.path) => {
    say("work");
    const asked = [folder.replace(/^\//, ""), upload.name].filter(Boolean).join("/");
    try {
      return (await store(upload, asked)) ?? { path: asked };
    } catch (error) {
      console.warn(error);
      if (error instanceof SyntaxError) alert(_("{name} is incomplete or not a notebook. Nothing was changed.", upload.name));
      else alert(_("{name} was not uploaded. The browser's storage may be full.", upload.name));
      return { path: asked };
    }
  };
}

async function store(upload, path) {
  let file = { type: "file", format: "base64", content: await base64Of(upload) };
  if (isNotebook(path)) {
    const notebook = notebookIn(file);
    if (!notebook) throw new SyntaxError(path);
    file = asFile(notebook);
    path = await placeFor(notebook, path);
  }
  const mayReplace = (copy) => confirm(`${path}\n\n` + _("Replace this file? What it holds now is kept as {name}", nameOf(copy)));
  say("version");
  const result = await replace(path, () => drive.save(path, file), { file, mayReplace });
  if (result) say("version", _("Uploaded as {name}", path));
  return result;
}

const base64Of = (upload) =>
  new Promise((resolve, reject) => {
    const onload = ({ target }) => resolve(target.result.split(",")[1] ?? "");
    Object.assign(new FileReader(), { onload, onerror: reject }).readAsDataURL(upload);
  });

// A lesson has the same name in every language. It goes where the published one is most like it.
async function placeFor(notebook, path) {
  const linesOf = ({ cells }) => cells.flatMap((cell) => sourceOf(cell).split("\n"));
  const lines = new Set(linesOf(notebook));
  const name = path.slice(folderOf(languageOf(path)).length);
  let best = { path, likeness: 0 };
  for (const place of new Set([path, ...languages.map((language) => folderOf(language) + name)])) {
    const lesson = await published(place);
    const likeness = lesson ? new Set(linesOf(lesson).filter((line) => line && lines.has(line))).size : 0;
    if (likeness > best.likeness) best = { path: place, likeness };
  }
  return best.path;
}
