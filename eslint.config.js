import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", ".venv-linclass/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      curly: ["error", "multi-line"],
      "prefer-const": ["error", { destructuring: "all" }],
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  {
    files: ["linclass_app/hosts/web/**"],
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
  },
  {
    // The page's libraries switch off V8's quick concat, and the slow one gives arrays that are
    // slow for good.
    files: ["linclass_app/hosts/web/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        { property: "concat", message: "Use a spread or flat()." },
      ],
    },
  },
  {
    // These guard people's work, and are tested under Node.
    files: ["linclass_app/hosts/web/{sync,store}/**"],
    rules: {
      "no-restricted-globals": ["error", "window", "document", "location", "addEventListener"],
    },
  },
  { files: ["tests/web/**", "**/*.mjs"], languageOptions: { globals: globals.node } },
];
