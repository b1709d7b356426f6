// Starts Pyodide with the course's packages. JupyterLite's kernel imports this in place of
// pyodide.mjs, in its worker. running.js shows what it reports.

const here = (path) => new URL(path, import.meta.url).href;
const report = (state, details) => postMessage({ logitPython: { state, ...details } });
const fetchJSON = async (url, options) => (await fetch(url, options)).json();

// Pyodide loads only what a cell itself imports. Last in line, this finder sees all other imports.
const FINDER = `
import importlib, sys

class OnDemand:
    def find_spec(self, name, path=None, target=None):
        if install(name):
            importlib.invalidate_caches()
            return importlib.machinery.PathFinder.find_spec(name)

sys.meta_path.append(OnDemand())
`;

export const loadPyodide = (options) => load(options, ["pyodide_kernel", "helpers", "helpers.live"]);

// For a reading page. Without anywidget, neither ipywidgets nor IPython is fetched.
export const loadForFigures = () =>
  load({ packages: ["logit-lessons"], env: { MPLBACKEND: "agg" } }, ["numpy", "matplotlib", "helpers.live"], "anywidget");

async function load(options, modules, leftOut) {
  try {
    report("loading", { share: 0 });
    const pyodide = await start(options, modules, leftOut);
    report("ready");
    return pyodide;
  } catch (error) {
    report("failed");
    throw error;
  }
}

// Pyodide alone, with no kernel and no reports.
export async function startPyodide(options) {
  const { runtime, settings } = await distribution();
  return runtime.loadPyodide({ ...options, ...settings });
}

async function distribution() {
  const site = await fetchJSON(here("python.json"), { cache: "no-cache" });
  const indexURL = here(site.pyodide);
  const [runtime, lock] = await Promise.all([import(`${indexURL}pyodide.mjs`), fetchJSON(`${indexURL}pyodide-lock.json`)]);
  for (const [name, entry] of Object.entries(site.packages)) lock.packages[name] = { ...entry, file_name: here(entry.file_name) };
  return { site, runtime, lock, indexURL, settings: { indexURL, packageBaseUrl: indexURL, lockFileContents: lock } };
}

async function start(options, modules, leftOut) {
  const { site, runtime, lock, indexURL, settings } = await distribution();
  const course = lock.packages["logit-lessons"];
  course.depends = course.depends.filter((name) => name !== leftOut);
  const stopCounting = countDownloads(withDependencies(lock, options.packages).length);
  const pyodide = await runtime.loadPyodide({ ...options, ...settings }).finally(stopCounting);

  const install = (module) => {
    // A reading page has IPython only if the notebook's own code imports it.
    const name = [...site.onDemand, "ipython"].find((name) => lock.packages[name]?.imports.includes(module));
    return Boolean(name) && installNow(pyodide, withDependencies(lock, [name]), indexURL);
  };
  pyodide.runPython(FINDER, { globals: pyodide.toPy({ install }) });

  // Import while the student reads. Once the kernel has mounted the student's files, each import
  // looks there first, which is slow.
  modules.forEach((module, i, all) => {
    report("loading", { share: 0.6 + (0.4 * i) / all.length });
    pyodide.pyimport(module);
  });
  return pyodide;
}

// The lock file's entries for these packages and all that they need.
function withDependencies(lock, names) {
  const found = new Set(names);
  for (const name of found) for (const other of lock.packages[name].depends) found.add(other.toLowerCase().replaceAll("_", "-"));
  return [...found].map((name) => lock.packages[name]);
}

function countDownloads(wheels) {
  let done = 0;
  const observer = new PerformanceObserver((list) => {
    done += list.getEntries().filter(({ name }) => name.endsWith(".whl")).length;
    report("loading", { share: (0.5 * done) / wheels });
  });
  observer.observe({ type: "resource" });
  return () => observer.disconnect();
}

// An import cannot wait for a promise, but a worker may download without one.
function installNow(pyodide, entries, indexURL) {
  try {
    for (const entry of entries.filter(({ name }) => !pyodide.loadedPackages[name])) {
      report("fetching", { name: entry.name });
      const request = new XMLHttpRequest();
      request.open("GET", new URL(entry.file_name, indexURL), false);
      request.responseType = "arraybuffer";
      request.send();
      if (request.status !== 200) throw new Error(`${request.responseURL}: ${request.status}`);
      const extractDir = pyodide.pyimport("site").getsitepackages()[0];
      pyodide.unpackArchive(request.response, "zip", { extractDir });
      pyodide.loadedPackages[entry.name] = "default channel";
    }
    report("fetched");
    return true;
  } catch (error) {
    console.warn(error);
    report("unreachable");
    return false;
  }
}
