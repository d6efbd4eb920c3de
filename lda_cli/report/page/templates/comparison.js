// Every topic of A against every topic of B. The colours stand for nearness, and the figures for distance.
const farthest = Math.max(1, ...DATA.distances.flat());

heatmap($("#distances"), {
  topics: TOPICS,
  columns: DATA.others.map((topic) => `B${topic.id}`),
  values: DATA.distances.map((row) => row.map((distance) => farthest - distance)),
  range: [0, farthest / 2],
  format: (nearness) => (farthest - nearness).toFixed(2),
  describe: (row, column) => [
    element("span", {}, "A ", topicLabel(TOPICS[row])),
    element("span", {}, "B ", topicLabel(DATA.others[column])),
  ],
});
