// The words of each topic. A word is its position in LEXICON.words.
const LEXICON = DATA.map;
const lexiconRow = (topic) => LEXICON.topics[TOPICS.indexOf(topic)];

// The words that can be among the topic's most relevant.
function candidatesOf(topic) {
  const { words, candidates } = lexiconRow(topic);
  return words.slice(0, candidates);
}

// Word to its log probability in the topic and the topic's share of its uses. Words it hardly uses are absent.
function wordsOf(topic) {
  if (!topic.words) {
    const { words, logWeights, shares } = lexiconRow(topic);
    topic.words = new Map(words.map((word, at) => [word, { logWeight: logWeights[at], share: shares[at] }]));
  }
  return topic.words;
}
