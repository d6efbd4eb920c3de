// Topic shares by window, and by hour and weekday.
const { windows, documents, thin, series, spikes, patterns } = DATA.trends;
const busiest = Math.max(1, ...documents);
const drawn = new Set(series.slice(0, 5));

function line({ id, strength }) {
  const topic = TOPIC_BY_ID.get(id);
  const alone = (at) => strength[at - 1] == null && strength[at + 1] == null;
  const peaks = spikes.filter((spike) => spike.id === id).map((spike) => windows.indexOf(spike.window));
  return {
    type: "line",
    data: strength,
    color: topic.colour,
    lineStyle: { width: windows.length > 200 ? 1 : 2.25 },
    symbol: "circle",
    showSymbol: windows.length <= 60 || strength.some((value, at) => value != null && alone(at)),
    showAllSymbol: windows.length <= 1000,
    symbolSize: (value, { dataIndex }) => (windows.length <= 60 || alone(dataIndex) ? 5 : 0),
    endLabel: { show: true, formatter: () => String(id), color: INK, fontWeight: 600, fontSize: 11 },
    labelLayout: { moveOverlap: "shiftY" },
    emphasis: { focus: "series" },
    markPoint: {
      silent: true,
      symbol: "circle",
      symbolSize: 15,
      itemStyle: { color: "transparent", borderColor: topic.colour, borderWidth: 2 },
      data: peaks.map((at) => ({ coord: [at, strength[at]] })),
    },
  };
}

function describeWindow(at) {
  const lines = thin[at]
    ? [t("Too few documents to judge", "文档太少，无法判断")]
    : [...drawn]
        .sort((a, b) => b.strength[at] - a.strength[at])
        .map(({ id, strength }) => element("span", {}, topicLabel(TOPIC_BY_ID.get(id)), ` ${percent(strength[at])}`));
  return tooltip(`${windows[at]} · ${t("documents: ", "文档数：")}${number(documents[at])}`, ...lines);
}

function overTime() {
  const sides = { left: 48, right: 28, outerBoundsMode: "none" };
  return {
    grid: [{ ...sides, top: 18, bottom: 96 }, { ...sides, height: 44, bottom: 28 }],
    xAxis: [
      { type: "category", data: windows, axisLabel: { show: false } },
      { type: "category", data: windows, gridIndex: 1, axisLabel: { hideOverlap: true, alignMaxLabel: windows.length > 12 ? "right" : "center" } },
    ],
    yAxis: [
      { axisLabel: { formatter: (share) => `${+(100 * share).toFixed(2)}%` } },
      { gridIndex: 1, max: busiest, interval: busiest, splitLine: { show: false }, axisLabel: { formatter: compact } },
      { show: false, max: 1 }, // for the shading of thin windows
    ],
    axisPointer: { link: [{ xAxisIndex: "all" }] },
    tooltip: { trigger: "axis", formatter: ([point]) => describeWindow(point.dataIndex) },
    series: [
      ...[...drawn].map(line),
      { type: "bar", data: documents, xAxisIndex: 1, yAxisIndex: 1, color: FAINT, barMaxWidth: 36, large: true, silent: true },
      { type: "bar", data: thin, yAxisIndex: 2, color: WASH, barCategoryGap: 0, large: true, silent: true, z: 0 },
    ],
  };
}

if (windows.length) {
  const add = $("#trend-add");
  const redraw = chart($("#trend-chart"), overTime);

  const chip = (one) => {
    const remove = () => {
      drawn.delete(one);
      update();
      add.focus({ preventScroll: true });
    };
    const title = t("Remove from the chart", "从图表中移除");
    return element("button", { type: "button", title, onclick: remove }, topicLabel(TOPIC_BY_ID.get(one.id)));
  };
  const update = () => {
    const others = series.filter((one) => !drawn.has(one)).map((one) => topicOption(TOPIC_BY_ID.get(one.id)));
    add.replaceChildren(new Option(t("Add a topic…", "添加主题…"), ""), ...others);
    $("#trend-legend").replaceChildren(...[...drawn].map(chip));
    redraw();
  };
  add.addEventListener("change", () => {
    drawn.add(series.find((one) => String(one.id) === add.value));
    update();
  });
  update();
}

// Against the topic's own average, or the largest topics would be darkest at every hour.
function relative(strength, counts) {
  const known = strength.flatMap((value, at) => (value === null ? [] : [at]));
  const sum = (term) => known.reduce((total, at) => total + term(at), 0);
  const usual = sum((at) => strength[at] * counts[at]) / sum((at) => counts[at]);
  return strength.map((value) => (value !== null && usual > 0 ? value / usual : null));
}

for (const pattern of patterns) {
  const topics = pattern.series.map(({ id }) => TOPIC_BY_ID.get(id));
  heatmap($(`#pattern-${pattern.cycle}`), {
    topics,
    columns: pattern.labels,
    values: pattern.series.map(({ strength }) => relative(strength, pattern.documents)),
    range: [1, 2],
    format: (ratio) => `${ratio.toFixed(1)}×`,
    describe: (row, at) => [topicLabel(topics[row]), `${pattern.labels[at]} · ${percent(pattern.series[row].strength[at])}`],
  });
}
