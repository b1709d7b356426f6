// What this tab shows, and in which language.
const element = document.getElementById("jupyter-config-data");
const config = JSON.parse(element.text);
const query = new URLSearchParams(location.search);

export const languages = Object.keys(config.logitLanguages);
export const folderOf = (language) => (language === "en" ? "" : `${language}/`);
export const languageOf = (path) => languages.find((code) => path.split("/")[0] === code) ?? "en";

const asked = (query.get("path") ?? query.get("file-browser-path") ?? "").replace(/^\//, "");
export const page = {
  base: new URL(config.baseUrl, location).pathname,
  view: config.notebookPage, // "notebooks", "edit", "tree" or "consoles"
  path: ["notebooks", "edit"].includes(config.notebookPage) ? asked : "",
  language: languageOf(asked),
  python: config.litePluginSettings["@jupyterlite/pyodide-kernel-extension:kernel"]?.pyodideUrl,
};
const { translations, locale } = config.logitLanguages[page.language];
// Translates a message, and fills in its {name}.
export const _ = (text, name) => (translations[text] ?? text).replace("{name}", () => name);

export const addressOf = (path, view = "notebooks") => `${page.base}${view}/index.html?path=${encodeURIComponent(path)}`;
export const sleep = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

// The widget of the tab's file, as soon as there is one. Its content has not loaded yet.
export const whenOpened = ({ shell }) =>
  new Promise((resolve) => shell.currentChanged.connect(() => shell.currentWidget?.context && resolve(shell.currentWidget)));

// The menus follow the lesson's language.
if (locale) {
  config.settingsOverrides["@jupyterlab/translation-extension:plugin"] = { locale };
  element.text = JSON.stringify(config);
}
