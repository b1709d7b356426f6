// The search box, over the index that Pagefind made of page.lua's records.

const SITE = new URL("../../../", import.meta.url);
const AT_A_TIME = 8;
const HAN = /[\u3000-\u9fff\uf000-\uffff]/g;

// The index has a space on each side of every Chinese character.
const spaced = (text) => text.replace(HAN, " $& ").replace(/\s+/g, " ").trim();
const unspaced = (text) => text.replace(/\s*((?:<\/?mark>)*[\u3000-\u9fff\uf000-\uffff](?:<\/?mark>)*)\s*/g, "$1");
const make = (tag, parent, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

let pagefind, latest = 0;

async function find(query) {
  if (!pagefind) {
    pagefind = await import("../search/pagefind.js");
    await pagefind.options({ excerptLength: document.documentElement.lang === "zh" ? 60 : 30 });
  }
  const words = spaced(query);
  // Chinese characters must stand together, if they do anywhere.
  let { results } = await pagefind.search(query.match(HAN) ? `"${words}"` : words);
  if (!results.length) ({ results } = await pagefind.search(words));
  // The glossary's term for the query comes first, and then a section that has it as its heading.
  const exact = ["term", "heading"].map((kind) => pagefind.search(null, { filters: { [kind]: query.toLowerCase() } }));
  const first = (await Promise.all(exact)).flatMap((found) => found.results);
  return [...new Map([...first, ...results].map((result) => [result.id, result])).values()];
}

function addResult(list, { meta, excerpt }) {
  const link = make("a", make("li", list), { href: new URL(meta.address, SITE) });
  make("b", link, { textContent: unspaced(meta.title) });
  make("small", link, { textContent: meta.lesson });
  const text = make("span", link);
  // Pagefind marks the matches with <mark>. All else stays text.
  unspaced(excerpt).split(/<\/?mark>/).forEach((part, i) => {
    const textContent = new DOMParser().parseFromString(`<pre>${part.replaceAll("<", "&lt;")}`, "text/html").body.textContent;
    make(i % 2 ? "mark" : "span", text, { textContent });
  });
}

export async function search(form, _, opensFirst) {
  const [input, panel, status, list, more] = ["input", ".results", "p", "ol", "button"].map((it) => form.querySelector(it));
  const query = input.value.trim(), turn = ++latest;
  const close = () => (panel.hidden = true);
  list.onclick = close;
  document.onpointerdown = ({ target }) => form.contains(target) || close();
  form.onkeyup = ({ key }) => key === "Escape" && (input.focus(), close());
  input.onfocus = () => (panel.hidden = !input.value.trim());
  if (!query) return close();
  try {
    const results = await find(query);
    const count = results.length;
    async function showMore() {
      const found = await Promise.all(results.splice(0, AT_A_TIME).map((result) => result.data()));
      if (turn !== latest) return;
      if (count === found.length + results.length) list.replaceChildren();
      for (const result of found) addResult(list, result);
      [panel.hidden, more.hidden, more.onclick] = [false, !results.length, showMore];
      status.textContent = _("Results: {count}").replace("{count}", count);
    }
    await showMore();
    if (opensFirst) list.querySelector("a")?.click();
  } catch (error) {
    console.warn(error);
    [panel.hidden, status.textContent] = [false, _("The search did not load. Check your connection.")];
  }
}
