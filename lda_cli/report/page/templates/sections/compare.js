// Two topics, by the log ratio of each word's probability in them.
const WORDS_A_SIDE = 12;
const selects = [$("#compare-first"), $("#compare-second")];
const lists = [$("#first-words"), $("#second-words")];

// Below one use, a weight reflects the model's smoothing and not the text, and the page may hold only a ceiling on it.
// Such a ratio is given as "at least".
function contrast(word, own, other) {
  const here = wordsOf(own).get(word).logWeight;
  const there = wordsOf(other).get(word)?.logWeight;
  const bound = Math.max(there ?? LEXICON.logCeiling[word], lexiconRow(other).logOneUse);
  return { word, logRatio: here - bound, atLeast: bound !== there, weight: Math.exp(here) };
}

// Chosen by their part in the divergence of the topics, since rare words have the wildest ratios.
function distinctive(own, other) {
  return candidatesOf(own)
    .map((word) => contrast(word, own, other))
    .filter(({ logRatio }) => logRatio > Math.log(1.5))
    .sort((a, b) => b.weight * b.logRatio - a.weight * a.logRatio)
    .slice(0, WORDS_A_SIDE)
    .sort((a, b) => b.logRatio - a.logRatio);
}

function shared(first, second) {
  return candidatesOf(first)
    .map((word) => contrast(word, first, second))
    .filter(({ logRatio, atLeast }) => !atLeast && Math.abs(logRatio) < Math.log(3))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, WORDS_A_SIDE)
    .map(({ word }) => LEXICON.words[word]);
}

function bar({ word, logRatio, atLeast }, longest) {
  const ratio = Math.exp(logRatio);
  return element(
    "li",
    {},
    element("i", { style: `--length:${logRatio / longest}` }),
    element("bdi", {}, LEXICON.words[word]),
    element("small", {}, `${atLeast ? ">" : ""}${ratio < 10 ? ratio.toFixed(1) : compact(ratio)}×`),
  );
}

function show() {
  const [first, second] = selects.map((select) => topicNamed(select.value));
  const sides = [distinctive(first, second), distinctive(second, first)];
  const longest = Math.max(...sides.flat().map(({ logRatio }) => logRatio));
  [first, second].forEach((topic, side) => {
    lists[side].parentElement.style.setProperty("--topic", topic.colour);
    lists[side].replaceChildren(...sides[side].map((word) => bar(word, longest)));
  });
  const common = shared(first, second);
  $("#shared-words").textContent = common.length
    ? t(`Common to both: ${common.join(", ")}`, `两者共有的词：${common.join("、")}`)
    : t("They have no leading word in common.", "两者没有共同的主要用词。");
}

selects.forEach((select, side) => {
  select.append(...TOPICS.map(topicOption));
  select.selectedIndex = Math.min(side, TOPICS.length - 1);
  select.addEventListener("change", () => {
    show();
    setAddress({ compare: selects[0].value, with: selects[1].value });
  });
});
show();

onAddress((address) => {
  const topics = [topicNamed(address.get("compare")), topicNamed(address.get("with"))];
  if (topics.includes(null)) return;
  topics.forEach((topic, side) => (selects[side].value = topic.id));
  show();
  $("#compare").scrollIntoView();
  selects[0].focus({ preventScroll: true });
});
