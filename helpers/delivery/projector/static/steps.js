// One step at a time. The address ends in the step's number, so a reload keeps the place.

document.querySelector(".loading").remove();
const steps = [...document.querySelectorAll(".step")];
const byId = (id) => document.getElementById(id);
let current = null;
let focusedByMouse = false; // a control that was only clicked or dragged leaves the keys to the clicker

function leave(step) {
  for (const running of step.querySelectorAll(".logit-play[data-playing=true]")) running.click();
  for (const answer of step.querySelectorAll("details")) answer.open = false;
  reveal(step, 0);
  step.classList.remove("current");
}

function show(index) {
  index = Math.max(0, Math.min(steps.length - 1, index));
  if (index === current) return;
  document.activeElement?.blur();
  focusedByMouse = false;
  if (current !== null) leave(steps[current]);
  current = index;
  steps[index].classList.add("current");
  fit(steps[index]);
  byId("count").textContent = `${index + 1} / ${steps.length}`;
  byId("section").textContent = steps[index].dataset.section;
  showAddress(`#${index + 1}`);
}

function forward(event) {
  if (revealBy(steps[current], +1)) return;
  if (current < steps.length - 1) show(current + 1);
  else if (!event.repeat) steps[current].querySelector("a").click();
}
function back(event) {
  const { previous } = byId("previous").dataset;
  if (revealBy(steps[current], -1)) return;
  if (current > 0) {
    show(current - 1);
    reveal(steps[current], Infinity); // as it was left
  } else if (previous && !event.repeat) go(`${previous}#end`);
}

function showAddressed() {
  show(location.hash === "#end" ? steps.length - 1 : (parseInt(location.hash.slice(1)) || 1) - 1);
}

const ALWAYS = {
  PageDown: forward,
  PageUp: back,
  Escape: () => document.activeElement.blur(),
};
const UNLESS_A_CONTROL_HAS_FOCUS = {
  ArrowRight: forward,
  ArrowDown: forward,
  ArrowLeft: back,
  ArrowUp: back,
  Home: () => show(0),
  End: () => show(steps.length - 1),
};
const UNLESS_A_BUTTON_HAS_FOCUS = { " ": (event) => (event.shiftKey ? back : forward)(event) };
const UNLESS_TYPING = { f: toggleFullScreen, m: () => go("/present/") };
for (let number = 1; number <= 9; number++) {
  UNLESS_TYPING[number] = () => steps[current].querySelectorAll(".jp-MarkdownOutput summary")[number - 1]?.click();
}

const TYPING = "textarea, input:not([type=range], [type=checkbox])";
const CONTROLS = "select, input[type=range], [role=slider], .logit-stage";
const BUTTONS = "select, button, summary, input[type=checkbox], .logit-stage";

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Tab") focusedByMouse = false;
  const focusOn = (kind) => event.target.matches(TYPING) || (!focusedByMouse && event.target.matches(kind));
  const action =
    ALWAYS[event.key] ||
    (!focusOn(CONTROLS) && UNLESS_A_CONTROL_HAS_FOCUS[event.key]) ||
    (!focusOn(BUTTONS) && UNLESS_A_BUTTON_HAS_FOCUS[event.key]) ||
    (!focusOn("select") && UNLESS_TYPING[event.key.toLowerCase()]);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action(event);
}

steps.forEach((step, index) => {
  // Answers that share a name open one at a time, which leaves room for large type.
  for (const answer of step.querySelectorAll("details")) answer.name = `answers-${index}`;
  holdBackOnceDrawn(step);
  keepFitted(step);
});
const listening = { capture: true, signal: whileShown.signal };
addEventListener("keydown", onKey, listening);
addEventListener("pointerdown", () => (focusedByMouse = true), listening);
addEventListener("hashchange", showAddressed, listening);
addEventListener("pageshow", (event) => event.persisted && location.reload()); // its kernel is gone
byId("next").onclick = forward;
byId("previous").onclick = back;
byId("full-screen").onclick = toggleFullScreen;
showAddressed();
