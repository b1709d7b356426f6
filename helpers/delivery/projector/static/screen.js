// Full screen ends when its page is left. So that page stays, and shows the next ones in a frame.

const whileShown = new AbortController(); // removes this page's listeners once it is only a host

function toggleFullScreen() {
  if (top.document.fullscreenElement) top.document.exitFullscreen();
  else top.document.documentElement.requestFullscreen();
}

function go(address) {
  if (window !== top) return location.replace(address);
  if (!document.fullscreenElement) return location.assign(address);
  dispatchEvent(new Event("beforeunload")); // stops this page's kernel
  whileShown.abort();
  const frame = Object.assign(document.createElement("iframe"), { src: address, className: "page" });
  frame.onload = () => frame.contentWindow.focus();
  document.body.replaceChildren(frame);
  frame.focus();
}

// A reload returns to this address. It has no token, which should not be on the wall.
function showAddress(hash = "") {
  top.history.replaceState(null, "", location.pathname + hash);
  top.document.title = document.title;
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/present/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href);
});
