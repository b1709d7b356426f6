// The page's Python. Each message opens a figure, or is a request of one that is open.

const APP = new URL("../../../app/", import.meta.url);
const HOME = "/home/pyodide/course/";
let starting;

async function start({ notebook, files }) {
  const [{ loadForFigures }, source] = await Promise.all([
    import(new URL(`course/python.js?${import.meta.url.split("/").at(-2)}`, APP)),
    fetch(new URL("runner.py", import.meta.url)).then((response) => response.text()),
  ]);
  const pyodide = await loadForFigures();
  // The published tables, scenes and modules lie beside the notebook. Each is fetched when first read.
  const folderOf = (name) => HOME + name.replace(/[^/]*$/, "");
  for (const name of files) {
    const address = new URL(`files/${name.split("/").map(encodeURIComponent).join("/")}`, APP);
    pyodide.FS.mkdirTree(folderOf(name));
    pyodide.FS.createLazyFile(folderOf(name), name.split("/").at(-1), address.href, true, false);
  }
  const runner = pyodide.toPy({ __name__: "runner" });
  pyodide.runPython(source, { globals: runner });
  pyodide.FS.mkdirTree(folderOf(notebook));
  pyodide.FS.chdir(folderOf(notebook));
  return { open: runner.get("open_figure"), answer: runner.get("answer") };
}

onmessage = async ({ data }) => {
  const { name, request, sources, position } = data;
  const python = await (starting ??= start(data)).catch((error) => {
    console.warn(error);
    postMessage({ logitPython: { state: "failed" } });
  });
  if (!python) return;
  try {
    if (!request) postMessage({ name, isDrawing: true, share: 0.9 });
    const result = request ? python.answer(name, JSON.stringify(request)) : python.open(name, sources, position);
    const [reply, buffers] = result.toJs();
    result.destroy();
    postMessage({ name, reply: JSON.parse(reply), buffers }, buffers.map(({ buffer }) => buffer));
  } catch (error) {
    console.warn(error);
    postMessage({ name, hasFailed: true });
  }
};
