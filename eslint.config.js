import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/", "out/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 500],
      "max-lines-per-function": ["error", 100],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
];
