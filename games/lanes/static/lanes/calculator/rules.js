// The choice of house rules: the game's presets, with its options behind them.

import { button, byId, element, fill } from "../../chaguan/table/dom.js";

/** @import { Evening, Options } from "./evening.js" */
/** @import { Act } from "./steps.js" */

/**
 * The twin of the template filter `rules_json`.
 * @typedef {object} Option
 * @property {string} key
 * @property {string} label
 * @property {string} note
 * @property {Options[string]} default
 * @property {Record<number, Options[string]>} forced What a number of seats makes of it.
 * @property {{value: Options[string], word: string, phrase: string}[]} choices
 */
/** @typedef {{options: Option[], presets: {slug: string, name: string, options: Options}[]}} Declaration */

/** Every option. A stored value that the game no longer offers gives way to the default. @param {Declaration} declaration @param {Evening} evening */
export const chosenOptions = ({ options }, evening) =>
  Object.fromEntries(
    options.map((option) => {
      const stored = evening.options[option.key];
      return [option.key, option.choices.some(({ value }) => value === stored) ? stored : option.default];
    }),
  );

/** @param {Declaration} declaration @param {Act} act @returns {(evening: Evening) => void} Shows the rules in force. */
export function createRules(declaration, act) {
  /** @param {Options} changes */
  const choose = (changes) =>
    act({ kind: "rules" }, (evening) => {
      evening.options = { ...evening.options, ...changes };
      evening.noteWanted = false;
    });
  const presets = declaration.presets.map((preset) => {
    const key = button(preset.name, () => choose(preset.options), { name: `preset-${preset.slug}` });
    key.classList.add("small");
    return { ...preset, key };
  });
  const controls = declaration.options.map((option) => createControl(option, choose));
  fill(byId("presets"), ...presets.map(({ key }) => key));
  fill(byId("options"), ...controls.map(({ field }) => field));
  byId("rules").hidden = controls.length === 0;

  return (evening) => {
    const chosen = chosenOptions(declaration, evening);
    for (const { options, key } of presets) {
      const isChosen = Object.keys(chosen).every((name) => chosen[name] === options[name]);
      key.classList.toggle("tea", isChosen);
      key.setAttribute("aria-pressed", String(isChosen));
    }
    const phrases = declaration.options.map((option, index) => {
      const forced = option.forced[evening.playing.length];
      const inForce = forced ?? chosen[option.key];
      controls[index].show(inForce, forced !== undefined);
      return option.choices.find(({ value }) => value === inForce)?.phrase;
    });
    fill(byId("rules-in-force"), phrases.filter(Boolean).join(" · ") || presets[0]?.name);
  };
}

/**
 * @param {Option} option
 * @param {(changes: Options) => void} choose
 * @returns {{field: HTMLElement, show: (value: Options[string], isForced: boolean) => void}}
 */
function createControl({ key, label, note, choices }, choose) {
  const help = note && element("p", "help", note);
  if (typeof choices[0].value === "boolean") {
    const box = Object.assign(element("input", ""), { type: "checkbox", name: `option-${key}` });
    box.addEventListener("change", () => choose({ [key]: box.checked }));
    return {
      field: element("div", "", element("label", "check", box, label), help),
      show: (value, disabled) => Object.assign(box, { checked: value, disabled }),
    };
  }
  const list = element("select", "", ...choices.map(({ word }) => element("option", "", word)));
  list.name = `option-${key}`;
  list.addEventListener("change", () => choose({ [key]: choices[list.selectedIndex].value }));
  return {
    field: element("div", "", element("label", "calculator-choice", label, list), help),
    show: (value, disabled) =>
      Object.assign(list, { selectedIndex: choices.findIndex((each) => each.value === value), disabled }),
  };
}
