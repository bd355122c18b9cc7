// A sheet to print.

import { byId, on } from "../common.js";

on("click", "#print", () => print());
on("change", "#layout", (event, form) => form.requestSubmit());
addEventListener("pageshow", () => /** @type {HTMLFormElement} */ (byId("layout")).reset());
