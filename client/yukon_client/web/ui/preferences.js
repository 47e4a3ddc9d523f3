// How the player likes the page to look and sound.

import { load, save } from "../game/storage.js";
import { segmented, toggle } from "./controls.js";

const DEFAULTS = { theme: "auto", fourColours: false, sound: false, calm: false };
const darkDevice = matchMedia("(prefers-color-scheme: dark)");
const calmDevice = matchMedia("(prefers-reduced-motion: reduce)");

/** @returns {typeof DEFAULTS} */
export const preferences = () => ({ ...DEFAULTS, ...load("preferences") });

/** Whether to leave animation out, because the device or the player says so. */
export const reducedMotion = () => document.documentElement.hasAttribute("data-calm");

/** Dresses the page, now and whenever the device or another tab changes its mind. */
export function applyPreferences() {
  darkDevice.addEventListener("change", apply);
  calmDevice.addEventListener("change", apply);
  addEventListener("storage", apply);
  apply();
}

export function preferenceControls() {
  const { theme, fourColours, sound, calm } = preferences();
  /** @type {[string, string][]} */
  const themes = [
    ["auto", "Automatic"],
    ["light", "Light"],
    ["dark", "Dark"],
  ];
  return [
    segmented("Theme", themes, theme, (theme) => change({ theme })),
    toggle("Four-colour deck", fourColours, (fourColours) => change({ fourColours })),
    toggle("Sounds", sound, (sound) => change({ sound })),
    toggle("Less motion", calm, (calm) => change({ calm })),
  ];
}

/** @param {Partial<typeof DEFAULTS>} changes */
function change(changes) {
  save("preferences", { ...preferences(), ...changes });
  apply();
}

function apply() {
  const { theme, fourColours, calm } = preferences();
  const page = document.documentElement;
  const dark = theme === "dark" || (theme !== "light" && darkDevice.matches);
  page.dataset.theme = dark ? "dark" : "light";
  page.toggleAttribute("data-four-colours", Boolean(fourColours));
  page.toggleAttribute("data-calm", Boolean(calm) || calmDevice.matches);
}
