// The counterpart of internal/query/errorlink/rules.go, which documents the rules.
import { createStemmer } from "./fuzzy.js";

/**
 * @typedef {{keywords: string, pattern: string, type?: string, replacement?: string, unescape?: boolean, failure?: boolean,
 *   weak?: boolean, kind?: string, defaultGroup?: string, parent?: string, namePattern?: string, lowPriority?: boolean}} Rule
 * @typedef {{rule: Rule, offset: number, end: number, groups: Record<string, string | undefined>}} RuleMatch
 */

/** @type {typeof import("../../rules/errors.json")} */
export let rules;
/** @type {(word: string) => string} */
export let stemWord;

/** The rules are a separate file, because most readers never paste an error. @param {typeof rules} loadedRules */
export function setRules(loadedRules) {
  rules = loadedRules;
  stemWord = createStemmer(rules.suffixes);
}

/** @param {string} pattern */
export function compilePattern(pattern) {
  const expanded = pattern.replace(/\{([A-Z]+)\}/g, (_, name) => Reflect.get(rules.macros, name));
  return new RegExp(expanded, "g");
}

/** @type {(text: string, keywords: string[]) => boolean} */
export const containsAny = (text, keywords) => keywords.some((keyword) => text.includes(keyword));

/** @type {(rule: Rule, text: string) => boolean} */
const hasKeywordIn = (rule, text) => containsAny(text, rule.keywords.split("|"));

/** @param {string} sequence */
function decodeEscape(sequence) {
  try {
    return JSON.parse(`"${sequence}"`).replace(/\p{Surrogate}/u, sequence);
  } catch {
    return sequence; // not a JSON escape
  }
}

/** @type {(text: string, ruleList: Rule[]) => string} */
export function rewriteText(text, ruleList) {
  return ruleList.reduce((current, rule) => {
    if (!hasKeywordIn(rule, current)) return current;
    const pattern = compilePattern(rule.pattern);
    return rule.unescape ? current.replace(pattern, decodeEscape) : current.replace(pattern, rule.replacement ?? "");
  }, text);
}

/** Returns the matches of each rule in turn. @type {(text: string, ruleList: Rule[]) => RuleMatch[]} */
export function findMatches(text, ruleList) {
  /** @type {RuleMatch[]} */
  const matches = [];
  let remaining = text;
  for (const rule of ruleList.filter((candidate) => hasKeywordIn(candidate, text))) {
    const pattern = compilePattern(rule.pattern);
    for (const { 0: found, index, groups = {} } of remaining.matchAll(pattern)) {
      matches.push({ rule, offset: index, end: index + found.length, groups });
    }
    remaining = remaining.replace(pattern, (match) => " ".repeat(match.length));
  }
  return matches;
}

/** @param {RuleMatch[]} matches */
export const sortByOffset = (matches) => matches.sort((a, b) => a.offset - b.offset);
