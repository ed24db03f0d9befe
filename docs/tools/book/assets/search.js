// Searches the sections of sections.js. Text reaches the page only as text
// nodes, never as markup.
"use strict";

{
  const input = document.querySelector(".search input");
  const results = document.querySelector(".results");
  const most = 20;

  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };

  // A section must hold every word. One in its heading counts for most.
  const score = (section, words) => {
    const [heading, page, text] = [section.heading, section.page, section.text].map((s) => s.toLowerCase());
    let total = words.length > 1 && text.includes(words.join(" ")) ? 10 : 0;
    for (const word of words) {
      const points = 20 * heading.includes(word) + 2 * page.includes(word) + Math.min(text.split(word).length - 1, 5);
      if (points === 0) return 0;
      total += points;
    }
    return total;
  };

  const excerpt = (text, words) => {
    const word = words.find((w) => text.toLowerCase().includes(w));
    if (!word) return element("span", text.slice(0, 140));
    const at = text.toLowerCase().indexOf(word);
    const end = at + word.length;
    const lead = at > 50 ? "…" + text.slice(at - 50, at) : text.slice(0, at);
    return element("span", lead, element("mark", text.slice(at, end)), text.slice(end, end + 100), "…");
  };

  const search = () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const items = sections
      .map((section) => ({ section, points: score(section, words) }))
      .filter((hit) => hit.points > 0)
      .sort((a, b) => b.points - a.points)
      .slice(0, most)
      .map(({ section }) => {
        const link = element("a", element("b", section.heading), element("small", section.page), excerpt(section.text, words));
        link.href = section.href;
        return element("li", link);
      });
    results.replaceChildren(...(items.length ? items : [element("li", `Nothing matches “${input.value}”.`)]));
    results.hidden = words.length === 0;
  };

  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  document.addEventListener("click", (event) => {
    if (event.target !== input) results.hidden = true;
  });
  document.addEventListener("keydown", (event) => {
    const stops = [input, ...results.querySelectorAll("a")];
    const at = stops.indexOf(document.activeElement);
    if (event.key === "/" && at !== 0 && !event.ctrlKey && !event.metaKey) input.focus();
    else if (at < 0) return;
    else if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else if (event.key === "Escape") results.hidden = true;
    else return;
    event.preventDefault();
  });
}
