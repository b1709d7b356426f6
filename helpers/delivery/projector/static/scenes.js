// Each scene file in the folder gets a button on its figure, which does what Load scene would.

const savedScenes = JSON.parse(document.getElementById("saved-scenes").text);

async function loadScene(figure, { file }) {
  const response = await fetch(`/files/${file.split("/").map(encodeURIComponent).join("/")}`);
  const picker = figure.querySelector("input[type=file]"), chosen = new DataTransfer();
  chosen.items.add(new File([await response.blob()], "scene.json"));
  picker.files = chosen.files;
  picker.dispatchEvent(new Event("change"));
}

function addSceneButtons() {
  for (const figure of document.querySelectorAll(".logit-figure:not([data-saved-scenes])")) {
    figure.dataset.savedScenes = true;
    for (const scene of savedScenes.filter((scene) => scene.figure === figure.dataset.figure)) {
      const properties = { type: "button", textContent: scene.label, onclick: () => loadScene(figure, scene) };
      figure.querySelector(".logit-scenes").append(Object.assign(document.createElement("button"), properties));
    }
  }
}

if (savedScenes.length) {
  new MutationObserver(addSceneButtons).observe(document.querySelector("main"), { childList: true, subtree: true });
}
