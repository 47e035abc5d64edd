// Counts down the hands that the bot has yet to review, and then shows the page with them.

import { byId, pause } from "../chaguan/table/dom.js";

const POLL = 2000;

async function countDown() {
  const url = byId("waiting").dataset.url ?? "";
  for (;;) {
    await pause(POLL);
    if (document.hidden) continue;
    const progress = await fetch(url)
      .then((reply) => reply.json())
      .catch(() => null);
    if (progress?.waiting === 0) return location.reload();
    if (progress?.waiting) byId("hands-waiting").textContent = progress.waiting;
  }
}

countDown();
