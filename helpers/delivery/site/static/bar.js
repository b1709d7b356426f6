// The bar above a notebook: the way back, Python's progress, and the student's copy of the lesson.
(async () => {
  const query = new URLSearchParams(location.search);
  const path = query.get("path") ?? query.get("file-browser-path")?.slice(1) ?? "";
  const everyLanguage = JSON.parse(document.getElementById("logit-words").text);
  const folder = Object.keys(everyLanguage).find((code) => path.split("/")[0] === code) ?? "";
  const language = folder || "en", words = everyLanguage[language];
  const make = (tag, parent, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

  // The menus follow the lesson's language. JupyterLite writes its settings here before it starts.
  const config = document.getElementById("jupyter-config-data");
  new MutationObserver((_changes, observer) => (observer.disconnect(), setLocale())).observe(config, { childList: true });
  setLocale();
  function setLocale() {
    const values = JSON.parse(config.text);
    if (!values.settingsOverrides || !words.locale) return;
    values.settingsOverrides["@jupyterlab/translation-extension:plugin"] = { locale: words.locale };
    config.text = JSON.stringify(values);
  }

  const bar = make("nav", document.body, { id: "logit-bar", lang: language });
  make("a", bar, { href: `../../index.html#${language}`, textContent: `← ${words.lessons}` });
  const status = make("span", bar, { role: "status" });
  const progress = make("progress", status, { hidden: true }), message = make("span", status);
  if (document.body.dataset.notebook !== "notebooks") return;

  let python = { state: "loading" }, hasRun = false, isOutdated = false;
  function show() {
    const { state, share, name } = python;
    const resting = isOutdated ? words.updated : hasRun ? "" : words.ready;
    const text = ["ready", "fetched"].includes(state) ? resting : (words[state] ?? "");
    message.textContent = text.replace("{name}", name);
    progress.hidden = !["loading", "fetching"].includes(state);
    if (share === undefined) progress.removeAttribute("value");
    else progress.value = share;
    Object.assign(bar.dataset, { state, outdated: isOutdated });
  }
  show();
  // The kernel runs in a worker, from which python.js reports.
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", ({ data }) => data?.logitPython && ((python = data.logitPython), show()));
    }
  };

  while (!window.jupyterapp?.shell.currentWidget?.context) await new Promise((resume) => setTimeout(resume, 100));
  const { context } = jupyterapp.shell.currentWidget, { contents } = jupyterapp.serviceManager;
  await context.ready;
  context.sessionContext.iopubMessage.connect((_session, { header }) => {
    if (header.msg_type === "execute_input" && !hasRun) (hasRun = true), show();
  });
  make("a", bar, { href: `../tree/index.html?file-browser-path=/${folder}`, textContent: words.files });
  const button = (textContent, onclick, id) => make("button", bar, { textContent, onclick, id });
  button(words.download, download, "logit-download");

  // Taken from the page, so a backup does not depend on the browser's storage.
  function download() {
    const href = URL.createObjectURL(new Blob([JSON.stringify(context.model.toJSON(), null, 1)]));
    Object.assign(document.createElement("a"), { href, download: context.path.split("/").at(-1) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    save();
  }

  // Saving is by the timer, so also save on the way out.
  const save = () => context.model.dirty && context.save();
  document.addEventListener("visibilitychange", save);
  bar.addEventListener("click", async (event) => {
    if (!event.target.href || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    await save();
    location.assign(event.target.href);
  });

  // JupyterLite opens the browser's copy of a file in place of the published one, for good. So
  // remember which version that copy came from.
  const address = `../files/${path.split("/").map(encodeURIComponent).join("/")}`;
  const response = await fetch(address, { cache: "no-cache" });
  const published = await response.json().then(version, () => null);
  if (!response.ok || !published) return; // the student's own notebook
  const key = `logit-lessons ${new URL(address, location).pathname}`;
  if (!localStorage[key] || version(context.model.toJSON()) === published) localStorage[key] = published;
  isOutdated = localStorage[key] !== published;
  button(words.fresh, openFreshCopy, "logit-fresh");
  show();

  function version({ cells }) {
    const text = cells.map(({ source }) => [source].flat().join("")).join("\n");
    return String([...text].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) | 0, 0));
  }

  async function openFreshCopy() {
    const time = new Date().toLocaleString("sv").replaceAll(":", "."); // 2030-01-31 14.05.09
    const kept = path.replace(/\.ipynb$/, ` (${words.mine} ${time}).ipynb`);
    if (!confirm(`${words.confirm}\n${kept.split("/").at(-1)}`)) return;
    await contents.save(kept, { type: "notebook", format: "json", content: context.model.toJSON() });
    context.save = async () => {}; // or the timer could put the old copy back
    await contents.delete(path);
    localStorage[key] = published;
    context.model.dirty = false;
    location.reload();
  }
})();
