// Checks the site's styles against the oldest browsers that it supports (docs/browsers.md). Biome does the rest.

/** A browser that lacks one of these ignores it, and the page is only plainer. */
const DISPENSABLE = [
  "properties.accent-color",
  "properties.color-scheme.only_light",
  "properties.overscroll-behavior",
  "properties.scroll-margin-top",
  "properties.text-underline-offset",
  "selectors.-moz-progress-bar",
  "selectors.backdrop",
  "selectors.backdrop.dialog",
  "selectors.focus-visible",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: DISPENSABLE, partialImplementation: true } }],
    // What the plug-in does not look at.
    "declaration-property-value-disallowed-list": { "overflow-wrap": ["anywhere"] },
    "max-nesting-depth": [0, { ignore: ["blockless-at-rules"] }],
    // A selector that is not understood takes the rest of its list with it.
    "rule-selector-property-disallowed-list": {
      "/(focus-visible|backdrop)[^]*,|,[^]*(focus-visible|backdrop)/": [/./],
    },
  },
};
