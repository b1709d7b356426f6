// Within a step, going on shows a derivation's next line, and then opens a problem's answer.

// The rows of a displayed formula that is one `aligned` block, as MathJax draws them.
const LINES = 'mjx-container[display="true"] > mjx-math > mjx-mtable:only-child > mjx-table > mjx-itable > mjx-mtr';
const TEXT = ".jp-MarkdownOutput";

// What the step holds back at first, in order. Several answers are a choice, and wait for their keys.
function heldBack(step) {
  const lines = [...step.querySelectorAll(`${TEXT} ${LINES}`)].filter((line) => !line.closest("details"));
  return [...lines.slice(1), ...step.querySelectorAll(`${TEXT} > details:only-of-type`)];
}

// Show the first `count` of them. What is hidden keeps its room, so nothing moves.
function reveal(step, count) {
  const parts = heldBack(step), waiting = parts.slice(count).filter((part) => !part.matches("details"));
  for (const part of step.querySelectorAll(".waiting")) part.classList.remove("waiting");
  for (const line of waiting) line.classList.add("waiting");
  // The text under an unfinished derivation would give its end away.
  for (let block = waiting[0]?.closest(`${TEXT} > *`); (block = block?.nextElementSibling); ) block.classList.add("waiting");
  parts.forEach((part, index) => part.matches("details") && (part.open = index < count));
}

function revealed(step) {
  const isShown = (part) => (part.matches("details") ? part.open : !part.matches(".waiting"));
  return heldBack(step).filter(isShown).length;
}

// Reveal one part more or one fewer. False if there is none.
function revealBy(step, change) {
  const count = revealed(step) + change, exists = count >= 0 && count <= heldBack(step).length;
  if (exists) reveal(step, count);
  return exists;
}

// MathJax draws the lines after the page has loaded.
function holdBackOnceDrawn(step) {
  let known = 0;
  const holdBack = () => known !== (known = heldBack(step).length) && reveal(step, 0);
  for (const text of step.querySelectorAll(TEXT)) new MutationObserver(holdBack).observe(text, { childList: true, subtree: true });
}
