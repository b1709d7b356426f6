// One step at a time. The address ends in the step's number, so a reload keeps the place.

document.querySelector(".loading").remove();
const steps = [...document.querySelectorAll(".step")];
const byId = (id) => document.getElementById(id);
let current = null;

function leave(step) {
  for (const running of step.querySelectorAll(".logit-play[data-playing=true]")) running.click();
  for (const answer of step.querySelectorAll("details")) answer.open = false;
  step.classList.remove("current");
}

function show(index) {
  index = Math.max(0, Math.min(steps.length - 1, index));
  if (index === current) return;
  document.activeElement?.blur();
  if (current !== null) leave(steps[current]);
  current = index;
  steps[index].classList.add("current");
  fit(steps[index]);
  byId("count").textContent = `${index + 1} / ${steps.length}`;
  byId("section").textContent = steps[index].dataset.section;
  history.replaceState(null, "", `${location.pathname}#${index + 1}`); // and no token on the wall
}

function forward(event) {
  if (current < steps.length - 1) show(current + 1);
  else if (!event.repeat) steps[current].querySelector("a").click();
}
const back = () => show(current - 1);
const showAddressed = () => show((parseInt(location.hash.slice(1)) || 1) - 1);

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
const UNLESS_TYPING = { f: toggleFullScreen, m: () => location.assign("/present/") };
for (let number = 1; number <= 9; number++) {
  UNLESS_TYPING[number] = () => steps[current].querySelectorAll(".jp-MarkdownOutput summary")[number - 1]?.click();
}

const TYPING = "textarea, select, input:not([type=range], [type=checkbox])";
const CONTROLS = `${TYPING}, input[type=range], [role=slider], .logit-stage`;

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action =
    ALWAYS[event.key] ||
    (!event.target.matches(CONTROLS) && UNLESS_A_CONTROL_HAS_FOCUS[event.key]) ||
    (!event.target.matches(TYPING) && UNLESS_TYPING[event.key.toLowerCase()]);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action(event);
}

steps.forEach((step, index) => {
  // Answers that share a name open one at a time, which leaves room for large type.
  for (const answer of step.querySelectorAll("details")) answer.name = `answers-${index}`;
  keepFitted(step);
});
addEventListener("keydown", onKey, true);
addEventListener("hashchange", showAddressed);
addEventListener("pageshow", (event) => event.persisted && location.reload()); // its kernel is gone
byId("next").onclick = forward;
byId("previous").onclick = back;
byId("full-screen").onclick = toggleFullScreen;
showAddressed();
