// The site's JupyterLab extension. This is the container that JupyterLab expects of a prebuilt
// extension, written by hand, so that building a site needs no Node.js.
(() => {
  const loading = import(new URL("plugins.js", document.currentScript.src));
  let shared;
  const load = async (name) => (await Object.values(shared[name])[0].get())();
  (window._JUPYTERLAB ??= {})["logit-lessons"] = {
    async init(scope) {
      shared = scope;
      await loading; // page.js changes the settings before JupyterLite reads them
    },
    async get() {
      const plugins = await (await loading).plugins(load);
      return () => plugins;
    },
  };
})();
