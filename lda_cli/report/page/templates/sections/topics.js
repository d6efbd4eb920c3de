// Search, and opening every topic at once.
const rows = $$(".topic");
const smaller = $("#smaller-topics");
const search = $("#search");

const plain = (text) => text.normalize("NFKC").toLowerCase().replaceAll("_", " ");
const SEARCHED = "h3, .word-bars bdi, .more-words p, blockquote p";
let texts;

// A row's own text and the topic's deeper words from the map, without the labels that every row has.
function searchableText(row, position) {
  const shown = $$(SEARCHED, row).map((part) => (part.matches(".more-words p") ? part.lastChild : part).textContent);
  return plain([...shown, ...candidatesOf(TOPICS[position]).map((word) => LEXICON.words[word])].join("\n"));
}

function highlight(found, terms) {
  const ranges = [];
  for (const part of found.slice(0, 50).flatMap((row) => $$(`${SEARCHED}, .gist, q`, row))) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const text = node.data.toLowerCase();
      for (const term of terms) {
        for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + term.length)) {
          ranges.push(new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + term.length }));
        }
      }
    }
  }
  CSS.highlights?.set("found", new Highlight(...ranges));
}

function filter() {
  texts ??= rows.map(searchableText);
  const terms = plain(search.value).split(/\s+/).filter(Boolean);
  rows.forEach((row, position) => {
    row.hidden = !terms.every((term) => term === row.dataset.id || texts[position].includes(term));
  });
  const found = terms.length ? rows.filter((row) => !row.hidden) : [];
  $("#matches").textContent = terms.length
    ? t(`Topics that match “${search.value}”: ${found.length} of ${rows.length}`, `${rows.length} 个主题中有 ${found.length} 个匹配“${search.value}”`)
    : "";
  if (smaller) {
    smaller.open = terms.length > 0;
    smaller.firstElementChild.hidden = terms.length > 0;
  }
  highlight(found, terms);
}

search.addEventListener("input", () => {
  filter();
  $("#topics").scrollIntoView();
});

// A link to a topic must work even while a search hides it.
onAddress((address, target) => {
  if (!target?.matches(".topic")) return;
  if (target.hidden) {
    search.value = "";
    filter();
  }
  if (smaller?.contains(target)) smaller.open = true;
  target.open = true;
  target.scrollIntoView();
  target.firstElementChild.focus({ preventScroll: true });
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  search.focus();
});

let allOpen = false;
$("#expand").addEventListener("click", (event) => {
  allOpen = !allOpen;
  for (const row of rows) row.open = allOpen;
  event.target.textContent = allOpen ? t("Close all", "全部收起") : t("Open all", "全部展开");
});

// Paper cannot be clicked: print the main topics open, and the smaller ones as a list.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = $$(".topic-list > details:not([open])");
  for (const details of openedForPrint) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.open = false;
});
