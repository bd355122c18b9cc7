// A daily puzzle's play page: it stays shut until its day, and today's puzzle gets an address that can be bookmarked.

import { address, replaceAddress } from "../address.js";
import { byId } from "../common.js";
import { onKept, puzzles } from "../kept.js";
import { isAway } from "../offline/signal.js";
import { captionQuery } from "../wording.js";
import { dayAt, isZoneNews, today } from "./calendar.js";

const EARLIEST_ZONE = 14 * 60;
const { id, day, style, link, dayGuessed } = byId("game").dataset;
const TODAYS_PATH = `${document.documentElement.dataset.root}/gogen/today${captionQuery({ style })}`;

// A friend's link opens once it is that day anywhere. An offline copy, fetched ahead, waits for the player's own date.
const hasCome = () =>
  !day || day <= (isAway() ? today() : dayAt(EARLIEST_ZONE)) || Boolean(puzzles.get(`gogen/${id}`)?.play);

/** @returns {Promise<void>} A promise that resolves once the puzzle may be played. */
export function untilItsDay() {
  return new Promise((open) => {
    const wasRedirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
    const isWrongGuess = dayGuessed !== undefined && wasRedirected && isZoneNews && day !== today();
    if (isWrongGuess) return location.replace(TODAYS_PATH);
    let isOpen = false;
    onKept(() => {
      isOpen ||= hasCome();
      byId("game").classList.toggle("early", !isOpen);
      byId("early")?.toggleAttribute("hidden", isOpen);
      if (isOpen) open();
    });
  });
}

let wasToday = false;

/** Return whether midnight has passed since today's puzzle was opened. */
export const isOvertaken = () => wasToday && day < today();

/** Run the listener once midnight has passed. This polls, because a timer stands still while the device sleeps. */
export function onOvertaken(listener) {
  const timer = setInterval(() => {
    if (!isOvertaken()) return;
    clearInterval(timer);
    listener();
  }, 1000);
}

export const openToday = () => location.assign(TODAYS_PATH);

/**
 * Show today's address or the puzzle's own link. Today's address redirects, which would lose progress that is only in
 * the history entry. After midnight it leads to the next puzzle, so a game that is under way does not use it either.
 * @type {(progress: import("./progress.js").Progress, isUnderWay: boolean) => void}
 */
export function showAddress({ isKept, isVisiting }, isUnderWay) {
  wasToday ||= day === today();
  const countsAsToday = day === today() || (wasToday && !isUnderWay);
  const path = countsAsToday && isKept && !isVisiting ? TODAYS_PATH : link;
  if (new URL(path, location.href).href !== address().href) replaceAddress(path);
}
