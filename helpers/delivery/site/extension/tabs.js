// A file belongs to one tab at a time: the last one that asked for it.
import { page, sleep } from "./page.js";

const PATIENCE = 5000; // a tab that the browser has put to sleep never answers
const channel = new BroadcastChannel(`logit-lessons ${page.base}`);

// Resolves, once the previous owner has saved and stopped, to a function that gives the file up.
// When another tab asks, it waits for `handOver`.
export async function claim(path, handOver = () => {}) {
  let unlock, isOwner = false;
  const unlocked = new Promise((resolve) => (unlock = resolve));
  const release = () => ((isOwner = false), unlock());
  async function giveWay() {
    if (!isOwner) return;
    isOwner = false;
    await handOver();
    unlock();
  }
  channel.addEventListener("message", ({ data }) => data === path && giveWay());
  channel.postMessage(path);

  // A site on plain HTTP has no locks. There, work.js keeps whatever a slow tab saves too late.
  if (!navigator.locks) await sleep(1000);
  else
    await new Promise((granted) => {
      const lock = (options) => navigator.locks.request(page.base + path, options, () => ((isOwner = true), granted(), unlocked));
      lock({ signal: AbortSignal.timeout(PATIENCE) })
        .catch(() => (isOwner ? giveWay() : lock({ steal: true })))
        .catch(giveWay)
        .finally(granted);
    });
  isOwner = true;
  return release;
}
