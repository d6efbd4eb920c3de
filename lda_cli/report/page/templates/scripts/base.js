// What every section's script builds on. Users' text enters the page only as text nodes, never as markup.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const DATA = JSON.parse($("#data").textContent);
const TOPICS = DATA.topics;
const TOPIC_BY_ID = new Map(TOPICS.map((topic) => [topic.id, topic]));
const LANGUAGE = document.documentElement.lang;

const t = (en, zh) => (LANGUAGE === "zh" ? zh : en);
const percent = (share) => (share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);
const number = (value) => Math.round(value).toLocaleString("en");
const compact = (value) => (value < 1e5 ? number(value) : value.toLocaleString(LANGUAGE, { notation: "compact" }));

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The topic with an id as a form or an address spells it, or null.
const topicNamed = (id) => TOPIC_BY_ID.get(parseInt(id)) ?? null;
const topicOption = (topic) => new Option(`${topic.id} · ${topic.name}`, topic.id);

function topicLabel(topic) {
  const badge = element("span", { className: "badge", style: `--topic:${topic.colour}` }, topic.id);
  return element("span", {}, badge, " ", element("bdi", {}, topic.name));
}
