// A day's play page: it opens on its day, and today's has an address that a bookmark can keep.

import { address, replaceAddress } from "../address.js";
import { byId } from "../common.js";
import { onKept, puzzles } from "../kept.js";
import { isAway } from "../offline/signal.js";
import { captionQuery } from "../wording.js";
import { dayAt, isZoneNews, today } from "./calendar.js";

const EARLIEST_ZONE = 14 * 60;
const { id, day, style, link, dayGuessed } = byId("game").dataset;
const TODAYS_PATH = `${document.documentElement.dataset.root}/gogen/today${captionQuery({ style })}`;

/** A friend's link opens once it is that day anywhere. A copy that was kept ahead waits for the player's own date. */
const hasCome = () =>
  !day || day <= (isAway() ? today() : dayAt(EARLIEST_ZONE)) || Boolean(puzzles.get(`gogen/${id}`)?.play);

/** @returns {Promise<void>} */
export function untilItsDay() {
  return new Promise((open) => {
    const wasLedHere = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
    if (dayGuessed !== undefined && wasLedHere && isZoneNews && day !== today()) return location.replace(TODAYS_PATH);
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

/** Whether midnight has passed since today's puzzle was opened. */
export const isOvertaken = () => wasToday && day < today();

/**
 * Call back once that is so. A timer set for midnight would stand still while the device sleeps.
 * @param {() => void} listener
 */
export function onOvertaken(listener) {
  const timer = setInterval(() => {
    if (!isOvertaken()) return;
    clearInterval(timer);
    listener();
  }, 1000);
}

export const openToday = () => location.assign(TODAYS_PATH);

/**
 * Progress that rides in the history entry would not outlive the redirect, so it keeps the puzzle's own link.
 * So does a game that is under way at midnight, or a reload would swap it for the next day's.
 * @param {import("./progress.js").Progress} progress
 * @param {boolean} isUnderWay
 */
export function showAddress({ isKept, isVisiting }, isUnderWay) {
  wasToday ||= day === today();
  const path = (day === today() || (wasToday && !isUnderWay)) && isKept && !isVisiting ? TODAYS_PATH : link;
  if (new URL(path, location.href).href !== address().href) replaceAddress(path);
}
