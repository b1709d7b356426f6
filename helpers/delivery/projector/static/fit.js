// Each step gets the largest type at which all of it is on the screen.

const TEXT_SIZE = 5.4, FIGURE_SIZE = 2.7, SMALLEST_FIGURE_SIZE = 1.9, SMALLEST_SIZE = 0.5; // in --unit
const PICTURE_SHARE = 0.68; // of the step's height, before the controls give way

function largest(least, most, works) {
  if (works(most)) return;
  for (let round = 0; round < 6; round++) {
    const middle = (least + most) / 2;
    if (works(middle)) least = middle;
    else most = middle;
  }
  works(least);
}

function fit(step) {
  const content = step.firstElementChild;
  const sized = (test) => (size) => (step.style.setProperty("--size", size), test());
  const frames = [...step.querySelectorAll(".logit-frame")];
  if (frames.length) {
    const pictures = () => frames.reduce((sum, frame) => sum + frame.offsetHeight, 0);
    const fullWidth = (frame) => frame.firstElementChild.offsetWidth >= frame.offsetWidth - 1;
    const roomy = () => frames.every(fullWidth) || pictures() >= PICTURE_SHARE * step.clientHeight;
    return largest(SMALLEST_FIGURE_SIZE, FIGURE_SIZE, sized(roomy));
  }
  const fits = () =>
    content.scrollHeight <= step.clientHeight + 1 && content.scrollWidth <= content.clientWidth + 1;
  // Leave room for the longest answer, so that nothing changes size when one opens.
  const answers = [...step.querySelectorAll("details")], chosen = answers.filter((a) => a.open);
  largest(SMALLEST_SIZE, TEXT_SIZE, sized(() => fits() && answers.every((a) => (a.open = true) && fits())));
  for (const answer of answers) answer.open = chosen.includes(answer);
}

// Formulas, fonts, outputs and figures all arrive after the page does.
function keepFitted(step) {
  const refit = () =>
    requestAnimationFrame(() => {
      fit(step);
      // A layout may start a font's download. Safari never fires `loadingdone`.
      if (document.fonts.status === "loading") document.fonts.ready.then(refit);
    });
  const sizes = new ResizeObserver(refit);
  sizes.observe(step);
  new MutationObserver((changes) => {
    // A figure that is being moved rewrites its numbers, and must not pay for a new layout.
    if (changes.some(({ target }) => !target.closest(".logit-figure"))) refit();
  }).observe(step, { childList: true, subtree: true });
  step.addEventListener("load", refit, true);
}
