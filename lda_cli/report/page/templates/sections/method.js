// The curves of the search over the number of topics, and of training.
const { sweep, phases } = DATA.method;

function curve(container, points, axisName, chosen) {
  if (!container) return;
  const markLine = {
    silent: true,
    symbol: "none",
    lineStyle: { color: MUTED },
    label: { formatter: () => t(`Chosen: ${chosen}`, `选定：${chosen}`), color: INK },
    data: chosen ? [{ xAxis: chosen }] : [],
  };
  chart(container, () => ({
    grid: { left: 4, right: 24, top: 24, bottom: 40 },
    xAxis: { name: axisName, nameLocation: "middle", nameGap: 26, scale: true, minInterval: 1, splitLine: { show: false } },
    yAxis: { scale: true, splitNumber: 4 },
    tooltip: {
      trigger: "axis",
      formatter: ([{ value }]) => tooltip(`${axisName} ${value[0]}`, value[1]?.toLocaleString("en", { maximumSignificantDigits: 5 }) ?? "–"),
    },
    series: [{ type: "line", data: points, color: ACCENT, symbol: "circle", symbolSize: 6, showSymbol: points.length <= 30, markLine }],
  }));
}

for (const score of sweep ? ["perplexity", "coherence"] : []) {
  curve($(`#sweep-${score}`), sweep.points.map((point) => [point.k, point[score]]), t("Topics", "主题数"), sweep.chosen);
}
for (const [phase, steps] of Object.entries(phases)) {
  curve(document.getElementById(`phase-${phase}`), steps, t("Iteration", "迭代次数"));
}
