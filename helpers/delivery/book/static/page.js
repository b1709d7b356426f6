// What a reading page adds where scripts run. The search and the figures load when first used.

const page = JSON.parse(document.querySelector("script#page-data").textContent);
const _ = (text) => page.translations[text] ?? text;

// The choice of the short route holds from page to page, unless a link leads off the route.
function keepRoute(choice) {
  const KEY = "logit-lessons-short-route";
  function showTarget() {
    const target = document.querySelector(":target") ?? document.getElementById(decodeURIComponent(location.hash.slice(1)));
    if (!choice.checked || !target?.closest(".cell:not(.short)")) return;
    choice.checked = false;
    target.scrollIntoView();
  }
  addEventListener("hashchange", showTarget);
  choice.onchange = () => localStorage.setItem(KEY, choice.checked);
  choice.checked = localStorage.getItem(KEY) === "true";
  showTarget();
}

// A keyboard must reach whatever scrolls, and need not stop at what fits.
function letKeysScroll() {
  const sizes = new ResizeObserver((entries) => {
    const boxes = entries.map(({ target }) => target.closest(".scrolls, pre"));
    for (const [box, scrolls] of boxes.map((box) => [box, box.scrollWidth > box.clientWidth]))
      scrolls ? (box.tabIndex = 0) : box.removeAttribute("tabindex");
  });
  for (const element of document.querySelectorAll("main :is(.scrolls, .scrolls > *, pre)")) sizes.observe(element);
}

function markPresentSection() {
  const links = [...document.querySelectorAll(".beside ol ol a")];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  addEventListener("scroll", () => {
    const passed = headings.findLastIndex((it) => it.offsetParent && it.getBoundingClientRect().top < innerHeight / 3);
    links.forEach((link, i) => link.classList.toggle("present", i === passed));
  });
  const side = document.querySelector(".beside");
  side.scrollTop = side.querySelector("[aria-current]").offsetTop - innerHeight / 4;
}

for (const button of document.querySelectorAll("button[data-wake]")) {
  const figure = button.closest("figure");
  button.onclick = figure.querySelector("img").onclick = () =>
    import("./live.js").then(
      ({ wake }) => wake(figure, page, _),
      () => (figure.querySelector("[role=status]").textContent = _("This figure did not load. Try again, or open the notebook.")),
    );
}

const form = document.querySelector("form[role=search]");
form.oninput = form.onsubmit = (event) => {
  event.preventDefault();
  import("./search.js").then(({ search }) => search(form, _, event.type === "submit"));
};

letKeysScroll();
markPresentSection();
const choice = document.querySelector(".tools #short-route");
if (choice) keepRoute(choice); // last, since a browser may forbid storage
