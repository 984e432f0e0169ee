// The build joins the page's scripts, so tools/lint checks their logic joined, and their layout file by file.
const stylistic = require("@stylistic/eslint-plugin");
const layout = stylistic.configs.customize({
  quotes: "double", semi: true, braceStyle: "1tbs", arrowParens: true, quoteProps: "as-needed", jsx: false,
});
const { recommended } = require("@eslint/js").configs;
const logic = { ...recommended.rules, eqeqeq: "error", "prefer-const": "error" };

module.exports = [
  { languageOptions: { sourceType: "script" } },
  {
    files: ["joined.js"],
    languageOptions: { globals: { ...require("globals").browser, Chart: "readonly" } },
    rules: logic,
  },
  {
    files: ["system/**"],
    languageOptions: { globals: require("globals").node },
    rules: logic,
  },
  {
    ...layout,
    ignores: ["joined.js"],
    rules: {
      ...layout.rules,
      "@stylistic/max-len": ["error", 110],
      "@stylistic/multiline-ternary": "off",
      "@stylistic/operator-linebreak": ["error", "after", { overrides: { "?": "before", ":": "before" } }],
    },
  },
];
