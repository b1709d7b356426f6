// The menu of lessons: arrows or a clicker choose, Enter opens.

const links = [...document.querySelectorAll("nav a")];
const MOVES = { ArrowDown: 1, ArrowRight: 1, PageDown: 1, " ": 1, ArrowUp: -1, ArrowLeft: -1, PageUp: -1 };

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "f") toggleFullScreen();
  if (event.key in MOVES) {
    links[links.indexOf(document.activeElement) + MOVES[event.key]]?.focus();
    event.preventDefault();
  }
}, { signal: whileShown.signal });
showAddress();
keepFitted(document.querySelector(".step"));
links[0]?.focus();
