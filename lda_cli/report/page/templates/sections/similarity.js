// Every topic against every other, with similar ones side by side.
const { order, values } = DATA.similarity;
const topics = order.map((position) => TOPICS[position]);

heatmap($("#similarity-chart"), {
  topics,
  columns: topics.map((topic) => String(topic.id)),
  // A topic's likeness to itself says nothing, and would take up the colour scale.
  values: values.map((row, at) => row.with(at, null)),
  range: [Math.min(0.4, ...values.flat()), 0.5],
  format: percent,
  describe: (row, column) => [topicLabel(topics[row]), topicLabel(topics[column])],
  click: (row, column) => (location.hash = `compare=${topics[row].id}&with=${topics[column].id}`),
});

$("#similarity-caption").textContent =
  (topics.length < TOPICS.length ? t(`The ${topics.length} largest topics. `, `图中为最大的 ${topics.length} 个主题。`) : "") +
  t("Darker cells are more alike. Choose one to compare the pair.", "颜色越深越相似。点击格子可对比这两个主题。");
