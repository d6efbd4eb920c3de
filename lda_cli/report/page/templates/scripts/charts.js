// ECharts in the page's style. A chart is drawn when it first nears the screen, so the page opens at once.
const pageStyle = getComputedStyle(document.body);
const [INK, SOFT, MUTED, FAINT, LINE, WASH, ACCENT] = ["ink", "soft", "muted", "faint", "line", "wash", "accent"].map(
  (name) => pageStyle.getPropertyValue(`--${name}`).trim(),
);
const AXIS_STYLE = {
  axisLine: { lineStyle: { color: FAINT } },
  axisTick: { show: false },
  axisLabel: { color: MUTED, fontSize: 11 },
  nameTextStyle: { color: MUTED },
  splitLine: { lineStyle: { color: LINE } },
};
const THEME = {
  textStyle: { fontFamily: pageStyle.fontFamily },
  categoryAxis: AXIS_STYLE,
  valueAxis: { ...AXIS_STYLE, axisLine: { show: false } },
  tooltip: { confine: true, borderColor: LINE, textStyle: { color: INK, fontSize: 13 }, extraCssText: "white-space:normal;max-width:300px" },
};

// ECharts takes a string from a tooltip's formatter for markup, so every formatter must return this element.
function tooltip(...lines) {
  return element("div", { className: "tooltip" }, ...lines.map((line) => element("div", {}, line)));
}

// Draws `options(width)` in the container, and returns a function that draws it again.
// With `merge`, that updates the marks in place, which keeps the one under the pointer.
function chart(container, options, { merge = false, ...handlers } = {}) {
  let instance;
  const redraw = () => instance?.setOption({ animation: false, ...options(container.clientWidth) }, { notMerge: !merge });
  const draw = () => {
    if (!container.clientWidth) return;
    if (instance) {
      instance.resize();
    } else {
      instance = echarts.init(container, THEME, { renderer: "svg" });
      for (const [event, handler] of Object.entries(handlers)) instance.on(event, handler);
    }
    redraw();
  };
  const approach = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    approach.disconnect();
    new ResizeObserver(draw).observe(container);
  }, { rootMargin: "400px" });
  approach.observe(container);
  addEventListener("beforeprint", draw);
  addEventListener("afterprint", draw);
  return redraw;
}

// Charts must be drawn at the paper's width before the browser lays the page out for it.
addEventListener("beforeprint", () => document.body.classList.add("on-paper"));
addEventListener("afterprint", () => document.body.classList.remove("on-paper"));

// A row for each topic. `values[row][column]` is null where there is nothing to show.
// The colours span at least `range`, so that small differences stay pale.
function heatmap(container, { topics, columns, values, range, format, describe, click }) {
  const cells = values.flatMap((row, y) => row.map((value, x) => [x, y, value])).filter((cell) => cell[2] !== null);
  const highest = Math.max(range[1], ...cells.map((cell) => cell[2]));
  const data = cells.map((value) => ({ value, label: { color: value[2] - range[0] > 0.68 * (highest - range[0]) ? "#fff" : INK } }));
  container.style.height = `${70 + topics.length * (topics.length > 25 ? 17 : 24)}px`;
  const options = (width) => {
    const left = Math.min(230, 0.3 * width);
    const names = topics.map((topic) => `${topic.id}  ${topic.name}`);
    return {
      grid: { left, right: 4, top: 26, bottom: 44, outerBoundsMode: "none" },
      xAxis: { type: "category", data: columns, position: "top", axisLine: { show: false } },
      yAxis: {
        type: "category",
        data: names,
        inverse: true,
        axisLine: { show: false },
        axisLabel: { interval: 0, color: SOFT, fontSize: 12, align: "left", margin: left - 2, width: left - 10, overflow: "truncate" },
      },
      visualMap: {
        min: range[0],
        max: highest,
        inRange: { color: ["#f4f7fb", "#9dbbe0", "#1d4480"] },
        text: [format(highest), format(range[0])],
        textStyle: { color: MUTED, fontSize: 11 },
        orient: "horizontal",
        right: 0,
        bottom: 0,
        itemWidth: 10,
        hoverLink: false,
      },
      tooltip: { formatter: ({ value: [x, y, value] }) => tooltip(...describe(y, x), format(value)) },
      series: {
        type: "heatmap",
        data,
        progressive: 0,
        cursor: click ? "pointer" : "default",
        itemStyle: { borderColor: "#fff", borderWidth: 2 },
        label: { show: (width - left) / columns.length > 46, fontSize: 11, formatter: ({ value }) => format(value[2]) },
      },
    };
  };
  chart(container, options, { click: ({ value: [x, y] }) => click?.(y, x) });
}
