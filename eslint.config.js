import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }], "no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  { files: ["linclass_app/web/**"], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  { files: ["tests/web/**", "**/*.mjs"], languageOptions: { globals: globals.node } },
];
