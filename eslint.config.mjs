// For scripts/lint, which installs ESLint in build/eslint. The templates are not JavaScript until filled in.
import js from "./build/eslint/node_modules/@eslint/js/src/index.js";
import globals from "./build/eslint/node_modules/globals/index.js";

export default [
    {ignores: ["web/templates/"]},
    js.configs.recommended,
    {
        languageOptions: {ecmaVersion: 2022, globals: globals.browser},
        rules: {
            "eqeqeq": "error",
            "prefer-const": ["error", {destructuring: "all"}],
            // What a content security policy forbids.
            "no-eval": "error",
            "no-implied-eval": "error",
            "no-new-func": "error",
        },
    },
];
