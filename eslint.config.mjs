import { readFileSync } from "node:fs";

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

// The files that are older than the checks.
const EXEMPT = readFileSync(`${import.meta.dirname}/.prettierignore`, "utf8").match(/^[^#\s].*/gm) ?? [];

export default defineConfig([
  globalIgnores([...EXEMPT, "static/vendor/", "dist/", "**/.*/", "**/site-packages/"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/**"], languageOptions: { globals: { ...globals.browser, htmx: "readonly" } } },
  { files: ["static/js/program/sandbox/**/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["static/js/offline/worker.js"], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
  { files: ["static/examples/*", "tests/mirrors/programs/**"], languageOptions: { globals: globals.nodeBuiltin } },
]);
