// Tells the student of a new version of the lesson, and opens it with or without their answers.
import { addButton, bar, say } from "./bar.js";
import { ORIGIN, STAMP, asFile, isNotebook, nameOf, notebookIn, published, stampOf, writingOf } from "./notebook.js";
import { _, page, whenOpened } from "./page.js";
import { startingVersion, wasPublished } from "./released.js";
import { reloadAfter, save, setEditable } from "./saving.js";
import { drive, nameForCopy, replace } from "./work.js";

let model, button;
let lesson; // the published notebook that this one is a copy of
let answers; // the path of a notebook whose answers the button carries into the lesson, if any

export function offerVersions(app) {
  button = Object.assign(addButton("files", "fresh", _("Fresh copy"), open), { hidden: true });
  // A notebook that cannot be read never gets ready, and needs the button most.
  published(page.path).then((found) => (button.hidden = !(lesson ??= found)));
  whenOpened(app).then(async ({ context }) => {
    await context.ready;
    model = context.model;
    document.addEventListener("visibilitychange", () => document.hidden || compare().catch(console.warn));
    await compare();
  });
}

async function compare() {
  // By its origin, a notebook finds its lesson when it has been renamed, or restored as "name (1)".
  const here = await published(page.path), origin = here ? page.path : model.getMetadata(ORIGIN);
  lesson = here ?? (origin && (await published(origin)));
  const wasLesson = origin || wasPublished(page.path);
  if (!lesson) return say("version", wasLesson ? _("The course no longer has a lesson of this name. Look in All lessons.") : "");
  model.setMetadata(ORIGIN, origin);
  lesson.metadata[ORIGIN] = origin;

  const isOutdated = model.getMetadata(STAMP)?.version !== stampOf(lesson).version;
  const oldName = !isOutdated && (await underOldName());
  // Carrying would replace what the student has written here since.
  const isUntouched = writingOf(model.toJSON()) === writingOf(lesson);
  answers = isOutdated ? page.path : isUntouched && oldName;
  if (isOutdated) say("version", _("This lesson has a new version. “Update” brings your answers into it."));
  else if (answers) say("version", _("You worked on this lesson as {name}. “Update” brings your answers here.", nameOf(oldName)));
  else say("version", oldName ? _("Your earlier answers to this lesson are in My files, as {name}", nameOf(oldName)) : "");
  Object.assign(button, { hidden: false, textContent: answers ? _("Update") : _("Fresh copy") });
  bar.dataset.outdated = Boolean(answers);
}

// The student's work on this lesson from before the instructor renamed it, unless it has been carried here.
async function underOldName() {
  if (model.cells.get(0)?.getMetadata("upgrade_note")) return;
  const ids = new Set(lesson.cells.map((cell) => cell.id).filter(Boolean));
  const folder = await drive.get(page.path.replace(/\/?[^/]*$/, ""), { content: true });
  // In a listing, the files that the browser has stored come with their content.
  for (const file of folder.content.filter(({ path, content }) => content && isNotebook(path))) {
    const notebook = notebookIn(file);
    const wasLesson = notebook && (notebook.metadata[ORIGIN] === file.path || wasPublished(file.path));
    const isAlike = wasLesson && notebook.cells.filter((cell) => ids.has(cell.id)).length > ids.size / 2;
    if (isAlike && writingOf(notebook) !== writingOf(lesson) && !(await published(file.path))) return file.path;
  }
}

async function open() {
  setEditable(false);
  try {
    if (!(await save())) return;
    const copy = await nameForCopy(page.path);
    const { notebook, problem } = answers ? await carry(answers, answers === page.path ? copy : answers) : {};
    const file = asFile(notebook ?? lesson);
    const question = _("Open a fresh copy? Any work here is kept in My files, as {name}", nameOf(copy));
    if (!notebook && !confirm(problem ? `${problem}\n\n${question}` : question)) return;
    await reloadAfter(() => replace(page.path, () => drive.save(page.path, file), { copy }));
  } catch (error) {
    console.warn(error);
    say("work", _("Nothing was changed. Check your connection and your free storage."));
  } finally {
    setEditable(!bar.dataset.elsewhere);
  }
}

// Python runs in a worker of its own, since the notebook's may be busy or stuck.
async function carry(path, keptAs) {
  const old = path === page.path ? model.toJSON() : notebookIn(await drive.get(path, { content: true }));
  const start = stampOf(old).version ? null : await startingVersion(path).catch(console.warn);
  const worker = new Worker(new URL("carry_worker.js", import.meta.url), { type: "module" });
  say("work", _("Bringing your answers into the new version…"));
  const reply = await new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ hasFailed: true });
    const notice = "> " + _("This is the new version, with your answers. Your old file is {name}.", `\`${nameOf(keptAs)}\``);
    worker.postMessage({ old, start, lesson, notice, language: page.language, python: page.python });
  });
  worker.terminate();
  say("work");
  const cause = reply.hasFailed ? _("Python could not be loaded. Check your connection, and reload the page.") + "\n" : "";
  return { notebook: reply.notebook, problem: cause + _("Your answers cannot be brought into the new version.") };
}
