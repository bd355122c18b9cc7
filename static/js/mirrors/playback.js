// Playback: revealing the server's steps one after another.

import { byId, on, onRender, replaceQuery } from "../common.js";
import { beam } from "./beam.js";
import { clamp } from "./board.js";
import { reveal } from "./detail.js";
import { searchOf } from "./search.js";

const SECONDS_FOR_ALL = 12;
const SLOWEST_STEPS_A_SECOND = 5;

const player = { form: null, step: null, playing: false, speed: "1", autoplay: false };
const lastStep = () => Number(byId("scrubber").max);

function show(step) {
  player.step = clamp(step, 0, lastStep());
  const whole = Math.floor(player.step);
  const data = beam();
  // Until the data comes the server's picture stays, and so does the readout that goes with it.
  if (data) {
    byId("scrubber").value = byId("at-step").textContent = whole;
    const { lit, alive, seen, ended } = searchOf(data);
    for (const [id, counts] of Object.entries({ "so-far": lit, alive, seen, ended })) byId(id).textContent = counts[whole];
  }
  reveal(whole);
}

function setPlaying(playing) {
  player.playing = playing;
  byId("play").classList.toggle("playing", playing);
  byId("play").ariaLabel = playing ? "Pause" : "Play";
}

function pauseAt(step) {
  setPlaying(false);
  show(Math.floor(step));
  replaceQuery({ step: player.step });
}

function play() {
  setPlaying(true);
  if (player.step === null || player.step >= lastStep()) show(0);
  const run = (player.run = { before: null });
  requestAnimationFrame(function advance(now) {
    if (!player.playing || player.run !== run) return;
    const rate = Math.max(lastStep() / SECONDS_FOR_ALL, SLOWEST_STEPS_A_SECOND) * player.speed;
    if (run.before && beam()) show(player.step + (rate * Math.min(now - run.before, 200)) / 1000);
    run.before = now;
    if (player.step >= lastStep()) pauseAt(lastStep());
    else requestAnimationFrame(advance);
  });
}

on("click", "#play", () => (player.playing ? pauseAt(player.step) : play()));
on("click", "#step-back", () => pauseAt((player.step ?? lastStep()) - 1));
on("click", "#step-forward", () => pauseAt((player.step ?? lastStep()) + 1));
on("change", "#speed", (event, select) => (player.speed = select.value));
on("change", "#scrubber", (event, scrubber) => pauseAt(scrubber.valueAsNumber));
on("input", "#scrubber", (event, scrubber) => {
  setPlaying(false);
  show(scrubber.valueAsNumber);
});

on("click", "#tool-play, #watch-beam", () => (player.autoplay = !matchMedia("(prefers-reduced-motion: reduce)").matches));
document.addEventListener("hold", () => player.playing && pauseAt(player.step));
document.addEventListener("beam", () => player.step !== null && show(player.step));

// The server wrote the layer links before the player moved.
on("htmx:config:request", ".layers a, #tool-more, #unhide", (event) => {
  if (player.step !== null) event.detail.ctx.request.body.set("step", Math.floor(player.step));
});

onRender(() => {
  const form = byId("playback");
  if (form === player.form) return;
  const { autoplay } = player;
  Object.assign(player, { form, step: null, playing: false, autoplay: false });
  if (!form) return reveal(null);
  byId("speed").value = player.speed;
  if ("paused" in form.dataset) show(byId("scrubber").valueAsNumber);
  else if (autoplay) play();
  else show(lastStep());
});
