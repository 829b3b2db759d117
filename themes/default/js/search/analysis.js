// The counterpart of internal/query/search/analysis.go and rules.go.
import rules from "../../../rules/search.json" with { type: "json" };
import { createStemmer, normalizeName, splitWords } from "../fuzzy.js";

export { rules };

export const stopWords = new Set(rules.stopWords.split(" "));
export const weakWords = new Set(rules.weakWords.split(" "));
export const genericWords = new Set(rules.genericWords.split(" "));

export const stemWord = createStemmer(rules.suffixes);

/** @param {string} name */
export const stemName = (name) => stemWord(normalizeName(name));

/** Splits a name into words, with each character of an unspaced script as a word. @param {string} name */
export function splitSearchWords(name) {
  const words = splitWords(name);
  return /[\u3040-\u9fff]/.test(name) ? words.flatMap((word) => word.match(/[\u3040-\u9fff]|[^\u3040-\u9fff]+/g) ?? []) : words;
}

/** Returns the terms that schemas use for a query's term. @param {string} term */
export function listSynonyms(term) {
  const synonyms = /** @type {Record<string, string>} */ (rules.synonyms);
  return Object.keys(synonyms)
    .filter((word) => word[0] === term[0] && stemWord(word) === term)
    .flatMap((word) => synonyms[word].split(" ").map(stemWord));
}

/** Divides as Go divides integers. @type {(dividend: number, divisor: number) => number} */
export const divide = (dividend, divisor) => Math.trunc(dividend / divisor);
