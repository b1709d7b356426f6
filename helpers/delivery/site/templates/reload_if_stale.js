// Where a host sends no cache headers, the browser may show a page from before the last publishing.
if (location.protocol !== "file:" && performance.getEntriesByType("navigation")[0]?.type !== "reload")
  fetch(location.href, { method: "HEAD", cache: "no-store" }).then(
    ({ headers }) => new Date(headers.get("Last-Modified")) > new Date(document.lastModified) && location.reload(),
    () => {},
  );
