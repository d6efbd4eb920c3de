// The map of topics beside their words, ranked by the relevance of Sievert and Shirley's LDAvis.
const DEFAULT_LAMBDA = 0.6;
const chosen = { topic: null, word: null, lambda: DEFAULT_LAMBDA }; // kept in the page's address
const pointed = { topic: null, word: null }; // under the pointer or the keyboard's focus
const activeTopic = () => pointed.topic ?? chosen.topic;
const activeWord = () => pointed.word ?? chosen.word;

function circleShares() {
  const word = activeWord();
  return TOPICS.map((topic) => (word === null ? topic.share : (wordsOf(topic).get(word)?.share ?? 0)));
}

// Fit the positions into a unit square, with one scale for both axes.
const extents = [0, 1].map((axis) => {
  const values = TOPICS.map((topic) => topic.position[axis]);
  return { middle: (Math.max(...values) + Math.min(...values)) / 2, length: Math.max(...values) - Math.min(...values) };
});
const side = 1.36 * Math.max(...extents.map(({ length }) => length)) || 1;
const fitted = TOPICS.map(({ position }) => position.map((value, axis) => 0.5 + (value - extents[axis].middle) / side));
const uncrowded = TOPICS.length <= 50;
const centres = uncrowded ? spreadOut(fitted, 0.055) : fitted;
const largestShare = Math.max(...TOPICS.map((topic) => topic.share));

const NAME_STYLE = { show: true, color: SOFT, fontSize: 11, distance: 4, overflow: "truncate" };
const nameWidths = TOPICS.slice(0, 50).map(({ name }) => {
  return Math.min(150, echarts.format.getTextRect(name, `11px ${pageStyle.fontFamily}`).width + 2);
});

function circles(width) {
  const shares = circleShares();
  const whole = activeWord() === null ? Math.max(largestShare, 0.4) : 1; // the share that fills the largest circle
  const diameter = (share) => 0.24 * width * Math.sqrt(share / whole);
  showScale(activeWord() === null ? [0.02, 0.05, 0.1] : [0.05, 0.1, 0.25], diameter);
  const marks = centres.map(([x, y], at) => {
    const radius = Math.max(diameter(shares[at]) / 2, uncrowded ? 7 : 0);
    return { x: x * width, y: (1 - y) * width, radius, labelWidth: shares[at] > 0 && nameWidths[at] };
  });
  const sides = labelSides(marks, width, 13);
  const circle = (topic, at) => {
    const active = topic === activeTopic();
    const size = diameter(shares[at]);
    return {
      value: centres[at],
      symbolSize: size,
      itemStyle: { color: topic.colour + (active ? "cc" : "55"), borderColor: active ? INK : topic.colour, borderWidth: active ? 2.5 : 1.25 },
      label: { show: active || uncrowded || size > 12, formatter: () => String(topic.id) },
    };
  };
  const name = (topic, at) => ({
    value: centres[at],
    symbolSize: 2 * marks[at].radius,
    label: { position: sides[at], width: nameWidths[at], formatter: () => topic.name },
  });
  const names = TOPICS.map(name).filter(({ label }) => label.position);
  return {
    grid: { left: 0, right: 0, top: 0, bottom: 0, outerBoundsMode: "none" },
    xAxis: { show: false, min: 0, max: 1 },
    yAxis: { show: false, min: 0, max: 1 },
    tooltip: { formatter: ({ dataIndex }) => tooltip(topicLabel(TOPICS[dataIndex]), percent(shares[dataIndex])) },
    series: [
      {
        type: "scatter",
        data: TOPICS.map(circle),
        itemStyle: { opacity: 1 },
        label: { color: INK, fontWeight: 600, fontSize: width > 420 ? 12 : 10 },
        labelLayout: { hideOverlap: !uncrowded },
        emphasis: { disabled: true },
      },
      { type: "scatter", data: names, silent: true, itemStyle: { color: "transparent", opacity: 1 }, label: NAME_STYLE },
    ],
  };
}

function showScale(shares, diameter) {
  const ring = (share) => element("i", { style: `width:${diameter(share)}px;height:${diameter(share)}px` });
  $("#map-scale").replaceChildren(...shares.flatMap((share) => [ring(share), element("span", {}, `${100 * share}%`)]));
}

const redraw = chart($("#map-chart"), circles, {
  merge: true,
  mouseover: ({ dataIndex }) => point({ topic: TOPICS[dataIndex] }),
  mouseout: () => point({ topic: null }),
  click: ({ dataIndex }) => choose({ topic: TOPICS[dataIndex] }),
});

function rankedWords(topic) {
  if (!topic) return LEXICON.salient;
  const relevance = (word) => wordsOf(topic).get(word).logWeight - (1 - chosen.lambda) * LEXICON.logOverall[word];
  return candidatesOf(topic).sort((a, b) => relevance(b) - relevance(a)).slice(0, LEXICON.depth);
}

function wordBar(word, topic, longest) {
  const uses = LEXICON.frequency[word];
  const share = topic ? wordsOf(topic).get(word).share : 0;
  const enter = () => point({ word });
  const leave = () => point({ word: null });
  const toggle = () => choose({ word: chosen.word === word ? null : word });
  return element(
    "button",
    { type: "button", value: word, onmouseenter: enter, onfocus: enter, onmouseleave: leave, onblur: leave, onclick: toggle },
    element("bdi", { title: LEXICON.words[word] }, LEXICON.words[word]),
    element("i", { style: `width:${(100 * uses) / longest}%` }, element("i", { style: `width:${100 * share}%` })),
    element("small", {}, topic ? `${compact(share * uses)} / ${compact(uses)}` : compact(uses)),
  );
}

function showWords() {
  const topic = activeTopic();
  const words = rankedWords(topic);
  const longest = Math.max(1, ...words.map((word) => LEXICON.frequency[word]));
  $("#map").style.setProperty("--topic", topic?.colour ?? "");
  $("#map-heading").replaceChildren(
    ...(topic ? [topicLabel(topic), ` · ${percent(topic.share)}`] : [t("Words that best tell topics apart", "最能区分各主题的词")]),
  );
  $("#map-key .inside").hidden = !topic;
  $("#map-words").replaceChildren(...words.map((word) => wordBar(word, topic, longest)));
}

function caption() {
  const word = activeWord();
  if (word === null) {
    return t("A circle’s area is the topic’s share of the talk. Only distances matter, not directions.", "圆的面积表示主题的讨论占比。只有距离有意义，方向没有含义。");
  }
  const leaders = circleShares()
    .map((share, at) => ({ share, topic: TOPICS[at] }))
    .filter(({ share }) => share >= 0.02)
    .sort((a, b) => b.share - a.share)
    .slice(0, 3)
    .map(({ share, topic }) => `${percent(share)} ${t("in topic", "在主题")} ${topic.id}`);
  const text = LEXICON.words[word];
  return t(`Areas now show where “${text}” is used: ${leaders.join(", ")}.`, `面积现在表示“${text}”的分布：${leaders.join("，")}。`);
}

// Rebuilding the bars would drop the pointer or the focus that is on one, so it waits for a change in their order.
let ranking;
function show() {
  const wanted = `${activeTopic()?.id} ${chosen.lambda}`;
  if (ranking !== wanted) {
    ranking = wanted;
    pointed.word = null;
    showWords();
  }
  for (const bar of $$("#map-words button")) bar.setAttribute("aria-pressed", Number(bar.value) === chosen.word);
  $("#map-topic").value = chosen.topic?.id ?? "";
  $("#lambda").value = chosen.lambda;
  $("#lambda-value").value = chosen.lambda.toFixed(2);
  $("#map-caption").textContent = caption();
  redraw();
}

function point(change) {
  if (Object.entries(change).every(([key, value]) => pointed[key] === value)) return;
  Object.assign(pointed, change);
  show();
}

function choose(change) {
  Object.assign(chosen, change);
  Object.assign(pointed, { topic: null, word: null });
  show();
  setAddress({ topic: chosen.topic?.id ?? "", lambda: chosen.lambda, term: LEXICON.words[chosen.word] ?? "" });
}

function step(by) {
  const from = chosen.topic ? TOPICS.indexOf(chosen.topic) : by > 0 ? -1 : 0;
  choose({ topic: TOPICS.at((from + by) % TOPICS.length) });
}

$("#map-topic").append(new Option(t("All topics", "全部主题"), ""), ...TOPICS.map(topicOption));
$("#map-topic").addEventListener("change", (event) => choose({ topic: topicNamed(event.target.value) }));
$("#map-previous").addEventListener("click", () => step(-1));
$("#map-next").addEventListener("click", () => step(1));
$("#map-clear").addEventListener("click", () => choose({ topic: null, word: null }));
// The slider ranks one topic's words, so moving it with none chosen takes the first.
$("#lambda").addEventListener("input", (event) => choose({ lambda: event.target.valueAsNumber, topic: chosen.topic ?? TOPICS[0] }));
show();

onAddress((address) => {
  if (!address.has("topic")) return;
  const lambda = parseFloat(address.get("lambda"));
  const word = LEXICON.words.indexOf(address.get("term"));
  chosen.topic = topicNamed(address.get("topic"));
  chosen.word = word < 0 ? null : word;
  if (lambda >= 0 && lambda <= 1) chosen.lambda = lambda;
  show();
  $("#map").scrollIntoView();
  $("#map-topic").focus({ preventScroll: true });
});
