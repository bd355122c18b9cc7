// Starts the service worker, and tells it which Gogens to keep. Plain HTTP to another machine has no worker.

import { onKept, recentPuzzles } from "../kept.js";
import { captionQuery } from "../wording.js";
import "../gogen/calendar.js"; // It tells the server the time zone, which decides the days that are kept.
import "./signal.js";

const { root, release } = document.documentElement.dataset;

function recentGogens() {
  const game = document.getElementById("game")?.dataset;
  const listed = recentPuzzles().filter((puzzle) => puzzle.id.startsWith("gogen/"));
  // With storage blocked or full, even the open puzzle is not listed.
  const all = game ? [{ ...game, id: `gogen/${game.id}` }, ...listed] : listed;
  return all.map((puzzle) => ({ id: puzzle.id, query: captionQuery(puzzle) }));
}

async function start() {
  const registration = await navigator.serviceWorker.register(`${root}/sw.js`);
  let told = "";
  const tell = () => {
    const recent = recentGogens();
    const news = JSON.stringify([new Date().toDateString(), recent.map(({ id }) => id).sort()]);
    if (news !== told) (registration.installing ?? registration.active)?.postMessage({ release, recent });
    told = news;
  };
  const tellAgain = () => {
    told = "";
    tell();
  };
  onKept(tell);
  navigator.serviceWorker.addEventListener("controllerchange", tellAgain);
  addEventListener("signal", tellAgain);
}

// Where there is no worker, or the browser refuses one, the pages work as they are.
addEventListener("load", () => start().catch(() => {}));
