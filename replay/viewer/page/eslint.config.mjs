import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The tests name the globals of both Node.js and the page, which tsc checks.
  { files: ["tests/*.mjs"], rules: { "no-undef": "off" } },
  {
    files: ["*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      // The scripts are joined into one and share their names, which tsc checks.
      "no-undef": "off",
      eqeqeq: "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({
          property,
          message: "Names from logs and mods must stay text: use html() or svg().",
        })),
      ],
    },
  },
];
