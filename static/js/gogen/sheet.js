// A sheet to print.

import { byId, on } from "../common.js";
import { choices } from "../kept.js";

const links = [...document.querySelectorAll(".paper .foot a")].map((link) => link.getAttribute("href"));
choices.set("sheet", { links: links.join(" ") });

on("click", "#print", () => print());
on("change", "#layout", (event, form) => form.requestSubmit());
addEventListener("pageshow", () => /** @type {HTMLFormElement} */ (byId("layout")).reset());
