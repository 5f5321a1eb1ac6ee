// Light or dark: the system's choice, until the button overrides it for this browser tab.
import { onClick } from "./dom.js";

/** @param {() => void} [changed] */
export function mountTheme(changed) {
  const { style } = document.documentElement;
  const systemIsDark = window.matchMedia("(prefers-color-scheme: dark)");
  style.colorScheme = sessionStorage.getItem("theme") ?? "";
  changed?.();
  systemIsDark.addEventListener("change", () => changed?.());
  onClick("#theme", () => {
    const dark = style.colorScheme ? style.colorScheme === "dark" : systemIsDark.matches;
    style.colorScheme = dark ? "light" : "dark";
    sessionStorage.setItem("theme", style.colorScheme);
    changed?.();
  });
}
