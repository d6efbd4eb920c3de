// One topic at a time: its moving words as lines and lists, and its top words in each window.
const { windows, topics, all } = DATA.drift;
const choice = $("#drift-topic");
const container = $("#drift-chart");
const last = windows.length - 1;
const FORECAST = t("forecast", "预测");
const COLOURS = { rising: ["#1d4480", "#3f72b5", "#3d9a84", "#4aa6c9"], fading: ["#b3571f", "#e08a3c", "#cd5a5e", "#9a6d50"] };
const current = () => topics[choice.selectedIndex];
const fine = (weight) => `${(100 * weight).toFixed(2)}%`;
const windowName = (at) => (at === last ? `${windows[at]} (${FORECAST})` : windows[at]);

const redraw = chart(container, () => ({
  grid: { left: 4, right: 28, top: 44, bottom: 4 },
  legend: { top: 0, type: "scroll", textStyle: { color: SOFT } },
  xAxis: { type: "category", data: windows.map((_, at) => windowName(at)), boundaryGap: false },
  yAxis: { axisLabel: { formatter: percent } },
  tooltip: {
    trigger: "axis",
    formatter: (points) => tooltip(points[0].name, ...points.map((point) => `${point.seriesName}: ${fine(point.value)}`)),
  },
  series: Object.entries(COLOURS).flatMap(([way, colours]) =>
    current()[way].slice(0, colours.length).map((move, at) => ({
      type: "line",
      name: move.word,
      data: move.weights,
      color: colours[at],
      showSymbol: false,
      emphasis: { focus: "series" },
      markArea: { silent: true, itemStyle: { color: WASH, opacity: 0.5 }, data: [[{ xAxis: last - 1 }, { xAxis: last }]] },
    })),
  ),
}));

function moveList(title, moves) {
  const items = moves.map((move) =>
    element("li", {}, element("bdi", {}, move.word), element("span", {}, `${fine(move.early)} → `, element("b", {}, fine(move.late)))),
  );
  return moves.length ? element("div", {}, element("h4", {}, title), element("ul", { className: "pairs" }, ...items)) : "";
}

function windowRow(words, at) {
  const { words: byWindow, present } = current();
  const cells = words.flatMap((word, place) => [
    place ? t(", ", "、") : "",
    element(at && !byWindow[at - 1].includes(word) ? "b" : "bdi", { dir: "auto" }, word),
  ]);
  const remark = present[at] ? "" : t(" (hardly mentioned)", "（几乎未提及）");
  return element("tr", { className: remark && "rare" }, element("th", {}, windowName(at)), element("td", {}, ...cells, remark));
}

function show() {
  const { rising, fading, periods, words } = current();
  container.hidden = !rising.length && !fading.length;
  $("#drift-caption").textContent =
    (container.hidden
      ? t("No word of this topic clearly rises or fades.", "该主题没有明显上升或消退的词。")
      : t(`Each word’s part of the topic, in the windows that have documents; the forecast is shaded. The lists compare ${periods[0]} with ${periods[1]}.`, `图中为各词在主题中的占比，仅含有文档的窗口，阴影为预测。下表对比 ${periods[0]} 与 ${periods[1]}。`)) +
    (last < all ? t(` Showing ${last} of ${all} windows; words_by_window.csv has them all.`, `共 ${all} 个窗口，此处显示 ${last} 个，完整内容见 words_by_window.csv。`) : "");
  $("#drift-moves").replaceChildren(moveList(t("↗ Rising", "↗ 上升"), rising), moveList(t("↘ Fading", "↘ 消退"), fading));
  $("#drift-windows").replaceChildren(...words.map(windowRow).reverse());
  redraw();
}

const moveCounts = topics.map((topic) => topic.rising.length + topic.fading.length);
choice.append(...TOPICS.map(topicOption));
choice.selectedIndex = moveCounts.indexOf(Math.max(...moveCounts));
choice.addEventListener("change", show);
show();
