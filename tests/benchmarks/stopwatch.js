// Times input to painted frame, in one way for every kind of figure.
(() => {
  const watch = (window.watch = { input: 0, paints: [] });
  for (const type of ["keydown", "click"]) addEventListener(type, () => (watch.input = performance.now()), true);

  // A change is on the screen once the rendering that follows it has finished.
  function changed(source) {
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      const sharp = source.dataset?.sharp === "true";
      port1.onmessage = () => watch.paints.push({ at: performance.now(), sharp });
      port2.postMessage(0);
    });
  }
  for (const [kind, method] of [
    [CanvasRenderingContext2D, "drawImage"],
    [ImageBitmapRenderingContext, "transferFromImageBitmap"],
  ]) {
    const original = kind.prototype[method];
    kind.prototype[method] = function (...values) {
      original.apply(this, values);
      if (this.canvas.isConnected) changed(this.canvas);
    };
  }
  document.addEventListener("load", ({ target }) => target.closest?.(".jp-OutputArea") && changed(target), true);
  watch.label = (element) =>
    new MutationObserver(() => changed(element)).observe(element, { childList: true, subtree: true, characterData: true });

  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const since = () => watch.paints.filter(({ at }) => at > watch.input);
  watch.first = async () => {
    for (let waited = 0; !since().length; waited += 25) {
      if (waited > 60000) throw new Error("nothing was painted");
      await sleep(25);
    }
    return since()[0].at - watch.input;
  };
  watch.sharp = async (figure) => {
    while (figure.querySelector("canvas").dataset.sharp !== "true") await sleep(20);
  };
  watch.last = async () => {
    await sleep(700);
    return Math.max(0, ...since().filter(({ sharp }) => !sharp).map(({ at }) => at - watch.input));
  };
  watch.wiggle = async (slider, goOn) => {
    const start = performance.now();
    for (let i = 0; goOn(performance.now() - start); i++) {
      await new Promise(requestAnimationFrame); // a browser reports a pointer once a refresh
      slider.value = Math.round(slider.max * (0.5 + 0.4 * Math.sin(i / 10)));
      watch.input = performance.now();
      slider.dispatchEvent(new Event("input"));
    }
    slider.dispatchEvent(new Event("change", { bubbles: true })); // the hand lets go
  };
})();
