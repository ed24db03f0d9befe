// Runs before the page is drawn, so that the other theme never flashes.
"use strict";

{
  const root = document.documentElement;
  // Storage can be switched off; the choice then lasts for one page.
  try {
    root.dataset.theme = localStorage.getItem("vksteps-theme") ?? "";
  } catch {}

  addEventListener("DOMContentLoaded", () => {
    document.querySelector("button.theme").addEventListener("click", () => {
      const now = root.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
      root.dataset.theme = now === "dark" ? "light" : "dark";
      try {
        localStorage.setItem("vksteps-theme", root.dataset.theme);
      } catch {}
    });
  });
}
