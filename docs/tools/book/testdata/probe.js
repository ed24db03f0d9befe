// Uses a chapter's page as a reader would, and writes what happened in its title.
addEventListener("load", () => {
  const one = (selector) => document.querySelector(selector);
  const shown = (selector) => one(selector).checkVisibility();
  const box = (selector) => one(selector).getBoundingClientRect();
  const isDark = () => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128;
  const search = (text) => {
    one(".search input").value = text;
    one(".search input").dispatchEvent(new Event("input"));
    return one(".results a")?.getAttribute("href") ?? "nothing";
  };
  const seen = [];
  const note = (name, value) => seen.push(`${name}=${value};`);

  note("overflows", document.documentElement.scrollWidth > innerWidth);
  note("beside", box("aside.code").left >= box("main").right);
  note("found", search("SHADER marmalade"));
  note("missing", search("shader zebra"));
  note("markup", search("onclick") !== "nothing" && one(".results [onclick], .results script") === null);

  const wasDark = isDark();
  one("button.theme").click();
  note("switched", isDark() !== wasDark && localStorage.getItem("vksteps-theme") === (wasDark ? "light" : "dark"));

  note("source", shown('[id="pane:source"]'));
  one('.caption a[href$="tint.glsl"]').click();
  note("quoted", shown(".quoted") && !shown('[id="pane:diff"]') && document.querySelectorAll(".quoted").length);

  const wasOpen = shown(".contents");
  one("button.menu").click();
  note("drawer", !wasOpen && shown(".contents"));
  document.title = seen.join(" ");
});
