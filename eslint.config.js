// Biome does the linting. This checks only that the scripts use nothing newer than Safari 15.
import compat from "eslint-plugin-compat";

/** Used only where it is found. */
const OPTIONAL = ["navigator.wakeLock"];

export default [
  {
    ...compat.configs["flat/recommended"],
    files: ["static/js/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    rules: { "compat/compat": "error", "no-restricted-syntax": ["error", "StaticBlock"] },
    settings: { browsers: ["safari 15", "ios_saf 15.0"], lintAllEsApis: true, polyfills: OPTIONAL },
  },
];
