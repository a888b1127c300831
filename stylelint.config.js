// Holds style sheets to package.json's browsers.
import { functions } from "./web/browsers.js";

/** Each is a nicety that a browser may ignore, or has its counterpart for the others beside it. */
const OPTIONAL = [
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.forced-color-adjust",
  "properties.overflow-anchor",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "properties.user-select",
  "selectors.-moz-progress-bar",
  "selectors.-moz-range-thumb",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
  "selectors.-webkit-slider-thumb",
  "selectors.marker",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: OPTIONAL } }],
    "function-disallowed-list": functions,
    "max-nesting-depth": [0, { ignoreAtRules: ["media", "container", "supports"] }],
  },
};
