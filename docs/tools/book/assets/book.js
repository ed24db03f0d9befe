// The code beside a chapter: its two tabs, and links from the text into it.
// Without this script both tabs' content is simply shown, one above the other.
"use strict";

{
  const pane = document.querySelector("aside.code");

  const targetOf = (hash) => {
    const target = document.getElementById(decodeURIComponent(hash.slice(1)));
    return pane?.contains(target) ? target : null;
  };

  const showTab = (section) => {
    for (const tab of pane.querySelectorAll(".tabs a")) {
      const own = targetOf(tab.hash);
      own.hidden = own !== section;
      tab.setAttribute("aria-current", own === section);
    }
  };

  // quotedRows finds, in a file, the code that is quoted under a link to it.
  const quotedRows = (link, file) => {
    const quote = link?.closest("p")?.nextElementSibling;
    if (!quote?.matches("pre.plain")) return [];
    const wanted = quote.textContent.trim().split("\n").map((line) => line.trim());
    const rows = [...file.querySelectorAll("code > *")];
    const first = rows.findIndex((_, i) => wanted.every((line, j) => rows[i + j]?.textContent.trim() === line));
    return first < 0 ? [] : rows.slice(first, first + wanted.length);
  };

  const reveal = (target, link) => {
    showTab(target.closest("section"));
    if (target.matches("details")) target.open = true;
    for (const row of pane.querySelectorAll(".quoted")) row.classList.remove("quoted");
    const rows = quotedRows(link, target);
    for (const row of rows) row.classList.add("quoted");
    (rows[0] ?? target).scrollIntoView({ block: "start", inline: "start" });
  };

  if (pane) {
    showTab(pane.querySelector("section"));
    const follow = () => targetOf(location.hash) && reveal(targetOf(location.hash));
    follow();
    addEventListener("hashchange", follow);
    document.addEventListener("click", (event) => {
      const link = event.target.closest('a[href^="#"]');
      if (!link || !targetOf(link.hash)) return;
      event.preventDefault();
      history.pushState(null, "", link.hash); // so that Back returns to the text
      reveal(targetOf(link.hash), link);
    });
  }
  document.querySelector('.contents [aria-current]')?.scrollIntoView({ block: "nearest" });
}
