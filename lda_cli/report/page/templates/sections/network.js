// Topics on a ring, where names cannot collide, with a line for each clear correlation.
const container = $("#network-chart");
const topics = DATA.network.ids.map((id) => TOPIC_BY_ID.get(id));
const largest = Math.max(...topics.map((topic) => topic.share));

function options(width) {
  const room = width > 640 ? Math.min(240, 0.24 * width) : 0; // for names, on each side
  const biggest = Math.min(46, (2.2 * Math.min(width, 520)) / topics.length);
  const [across, down] = [width / 2 - room - 20, container.clientHeight / 2 - 24];
  const nodes = topics.map((topic, at) => {
    const angle = (2 * Math.PI * (at + 0.5)) / topics.length;
    // Even steps down each side keep the names apart near the top and the bottom too.
    const height = 0.6 * (1 - Math.abs(2 - (2 * angle) / Math.PI)) - 0.4 * Math.cos(angle);
    const [x, y] = [(angle <= Math.PI ? across : -across) * (0.1 + 0.9 * Math.sqrt(1 - height ** 2)), down * height];
    const label = { position: room ? (x >= 0 ? "right" : "left") : "inside", formatter: () => (room ? `${topic.id}  ${topic.name}` : `${topic.id}`) };
    const symbolSize = Math.max(room ? 9 : 18, biggest * Math.sqrt(topic.share / largest) * 0.8);
    return { name: String(topic.id), x, y, symbolSize, itemStyle: { color: topic.colour }, label };
  });
  // Lines bend towards the centre, clear of the circles that they pass.
  const bend = (first, second) => {
    const turn = (DATA.network.ids.indexOf(second) - DATA.network.ids.indexOf(first) + topics.length) % topics.length;
    return 0.35 * ((2 * turn) / topics.length - 1);
  };
  const links = DATA.network.links.map(([first, second, value]) => ({
    source: String(first),
    target: String(second),
    value,
    lineStyle: { width: 0.5 + 7 * value, opacity: 0.25 + 0.55 * value, curveness: bend(first, second) },
  }));
  const span = (axis) => Math.max(2, Math.max(...nodes.map((node) => node[axis])) - Math.min(...nodes.map((node) => node[axis])));
  const named = (id) => topicLabel(topicNamed(id));
  return {
    tooltip: {
      formatter: ({ dataType, data }) =>
        dataType === "edge" ? tooltip(named(data.source), named(data.target), data.value.toFixed(2)) : tooltip(named(data.name)),
    },
    series: {
      type: "graph",
      layout: "none",
      left: "center",
      top: "middle",
      width: span("x"),
      height: span("y"),
      data: nodes,
      links,
      lineStyle: { color: ACCENT },
      label: { show: true, color: room ? SOFT : "#fff", fontSize: 12, width: room ? room - 10 : undefined, overflow: "truncate" },
      emphasis: { focus: "adjacency" },
    },
  };
}

if (container) {
  chart(container, options, { click: ({ dataType, data }) => dataType === "node" && (location.hash = `topic-${data.name}`) });
  $("#network-caption").textContent =
    (topics.length < TOPICS.length ? t(`The ${topics.length} largest topics. `, `图中为最大的 ${topics.length} 个主题。`) : "") +
    t("A thicker line is a stronger correlation, and a larger circle a larger topic.", "线越粗，相关性越强；圆越大，主题占比越高。");
}
