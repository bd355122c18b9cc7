import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

// These are older than the linter. Every other file is checked, and this list does not grow.
const EXEMPT = [
  "static/js/common.js",
  "static/js/gogen/cells.js",
  "static/js/gogen/entry.js",
  "static/js/gogen/game.js",
  "static/js/gogen/play.js",
  "static/js/gogen/words.js",
  "static/js/mirrors/beam.js",
  "static/js/mirrors/board.js",
  "static/js/mirrors/detail.js",
  "static/js/mirrors/edit.js",
  "static/js/mirrors/main.js",
  "static/js/mirrors/pick.js",
  "static/js/mirrors/playback.js",
  "static/js/mirrors/pointer.js",
  "static/js/mirrors/zoom.js",
  "static/js/paste.js",
];

export default defineConfig([
  globalIgnores([...EXEMPT, "static/vendor/", "dist/", "**/.*/", "**/site-packages/"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/**"], languageOptions: { globals: { ...globals.browser, htmx: "readonly" } } },
  { files: ["tests/mirrors/programs/**"], languageOptions: { globals: globals.nodeBuiltin } },
]);
