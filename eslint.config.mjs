import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "runs/"] },
  js.configs.recommended,
  {
    files: ["templates/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
