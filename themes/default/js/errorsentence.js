// The counterpart of internal/query/errorlink/sentence.go.
/** @import {RuleMatch} from "./errorrules.js" */
import { containsAny, findMatches, rewriteText, rules, stemWord } from "./errorrules.js";
import { normalizeName, splitWords } from "./fuzzy.js";

/**
 * @typedef {{offset: number, weight: number, distance: number, isIdentifier?: boolean, isFragment?: boolean}} Term
 * @typedef {Map<string, Term>} TermSet
 * @typedef {{text: string, offset: number, distance: number, continuesPhrase: boolean, isAssigned: boolean}} Token
 */

const maxPhraseWordCount = 4;

/** @type {(terms: TermSet, key: string, next: Term) => void} */
function addTerm(terms, key, next) {
  const first = terms.get(key) ?? next;
  terms.set(key, {
    offset: first.offset,
    weight: Math.max(first.weight, next.weight),
    distance: Math.min(first.distance, next.distance),
    isIdentifier: first.isIdentifier || next.isIdentifier,
    isFragment: first.isFragment && next.isFragment,
  });
}

/** @param {string} name */
export const stemName = (name) => stemWord(normalizeName(name));

/** @type {Map<string, number> | undefined} */
let wordWeights;

/** @param {string} stem */
export function getWordWeight(stem) {
  /** @type {(words: string, weight: number) => [string, number][]} */
  const weighWords = (words, weight) => words.split(" ").map((word) => [stemWord(word), weight]);
  wordWeights ??= new Map([...weighWords(rules.genericWords, rules.weights.genericWord), ...weighWords(rules.stopWords, 0)]);
  return wordWeights.get(stem) ?? rules.weights.word;
}

/** Rounds as Go's integer arithmetic does. @type {(value: number, percent: number) => number} */
export const takePercent = (value, percent) => Math.trunc((value * percent) / 100);

/** @type {(text: string) => Token[]} */
export function splitTokens(text) {
  let previousEnd = 0;
  return [...text.matchAll(/[\w./-]*\w/g)].map(({ 0: token, index }) => {
    const continuesPhrase = index === previousEnd + 1 && text[index - 1] === " ";
    previousEnd = index + token.length;
    return { text: token, offset: index, distance: 0, continuesPhrase, isAssigned: text[previousEnd] === "=" };
  });
}

/** @type {(tokens: Token[]) => TermSet} */
export function collectTerms(tokens) {
  /** @type {TermSet} */
  const terms = new Map();
  /** @type {{text: string, weight: number, isFirst: boolean, isInsideName: boolean}[]} */
  let phrase = [];
  for (const { text: token, offset, distance, continuesPhrase, isAssigned } of tokens.slice(0, rules.maxTokens)) {
    const names = token.split(/[./]/).filter(Boolean);
    for (const [nameIndex, name] of names.entries()) {
      const [words, key] = [splitWords(name), stemName(name)];
      const isInsideName = name.includes("-") || (nameIndex > 0 && words.length === 1 && name[0] > "Z");
      const term = { offset, distance, weight: getWordWeight(key) };
      if (nameIndex > 0 || !continuesPhrase) phrase = [];
      if (nameIndex > 0) addTerm(terms, `${stemName(names[nameIndex - 1])}.${key}`, { ...term, isIdentifier: !/[-/]/.test(token) });
      const isIdentifier = (words.length > 1 || isAssigned) && !isInsideName;
      addTerm(terms, key, { ...term, weight: words.length * term.weight, isIdentifier, isFragment: isInsideName });
      for (const [i, text] of words.entries()) {
        if (phrase.length > 0 && i === 0 && !isInsideName) {
          addTerm(terms, `${stemWord(phrase[0].text)} ${stemWord(text)}`, { offset: 0, weight: 0, distance: Infinity });
        }
        phrase = [{ text, weight: getWordWeight(stemWord(text)), isFirst: i === 0, isInsideName }, ...phrase].slice(0, maxPhraseWordCount);
        let [joined, weight, isFragment] = ["", 0, i < words.length - 1];
        for (const first of phrase) {
          [joined, weight, isFragment] = [first.text + joined, weight + first.weight, isFragment || first.isInsideName];
          addTerm(terms, stemWord(joined), { ...term, weight: first.weight > 0 ? weight : 0, isFragment: isFragment || !first.isFirst });
        }
      }
    }
  }
  return terms;
}

/** Returns a function that gives the distance to the nearest of matches, for ascending offsets. @param {RuleMatch[]} matches */
export function createDistanceMeter(matches) {
  let next = 0;
  return (/** @type {number} */ offset) => {
    while (matches[next]?.offset < offset) next++;
    return Math.min(Math.max(0, offset - (matches[next - 1]?.end ?? -Infinity)), (matches[next]?.offset ?? Infinity) - offset);
  };
}

/** @param {string} errorText */
export function parseSentence(errorText) {
  const text = rewriteText(errorText, rules.noise);
  const measureProblem = createDistanceMeter(findMatches(text, [rules.problem]));
  const measureConstraint = createDistanceMeter(
    containsAny(errorText, rules.operationalKeywords) ? [] : findMatches(text, [rules.constraint]),
  );
  const terms = collectTerms(
    splitTokens(text)
      .map((token) => ({
        ...token,
        distance: Math.min(measureConstraint(token.offset), measureConstraint(token.offset + token.text.length)),
      }))
      .filter(({ offset, distance }) => Math.min(distance, measureProblem(offset)) <= rules.maxMentionDistance),
  );
  for (const name of rules.ignoredNames) terms.delete(stemName(name));
  for (const [word, synonym] of rules.synonyms) {
    const term = terms.get(stemWord(word));
    if (term) addTerm(terms, stemName(synonym), term);
  }
  return terms;
}
