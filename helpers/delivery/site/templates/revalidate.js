// Where a host sends no cache headers, browsers guess how long a file stays fresh. So JupyterLite
// must ask the host about its settings, its list of files and the lessons.
{
  const plainFetch = fetch;
  window.fetch = (request, options) =>
    plainFetch(request, request instanceof Request ? options : { cache: "no-cache", ...options });
}
