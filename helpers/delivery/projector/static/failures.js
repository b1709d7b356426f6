// Whatever goes wrong while the page is prepared ends in a message.

const reportUnloaded = () => (document.getElementById("unloaded").hidden = false);

// steps.js removes `.loading`. If that is still there at the end, the page was cut off.
document.addEventListener("readystatechange", () => document.querySelector(".cut-off")?.removeAttribute("hidden"));

addEventListener("error", ({ target }) => {
  if (!target.matches?.(".step img")) return;
  const address = target.getAttribute("src");
  const textContent = `${document.body.dataset.noPicture} ${address.startsWith("data:") ? target.alt : decodeURI(address)}`;
  target.replaceWith(Object.assign(document.createElement("p"), { className: "failure", textContent }));
}, { capture: true });
