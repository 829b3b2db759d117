// The counterpart of internal/query/errorlink/kindnames.go. One message needs no inverted index.
/** @import {Entry} from "./types.js" */
/** @import {Candidate} from "./errorcandidates.js" */
import { rules, stemWord } from "./errorrules.js";
import { collectTerms, getWordWeight, splitTokens, stemName, takePercent } from "./errorsentence.js";
import { splitWords } from "./fuzzy.js";
import { isBuiltInGroup } from "./references.js";
import { listDistinctiveLabels } from "./unknownkind.js";

const minShortNameLength = 3;

/**
 * Map.groupBy, which is newer than the scripts' target.
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} getKey
 */
export function groupBy(items, getKey) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = getKey(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** @param {Entry} entry */
export const getKindKey = (entry) => stemWord(entry.kind.toLowerCase());

/** @type {(entries: Entry[], text: string) => Map<Entry, Candidate>} */
export function findKindMentions(entries, text) {
  const { weights } = rules;
  const terms = collectTerms(splitTokens(text));
  const entriesByName = groupBy(entries, getKindKey);
  /** @param {string} key */
  const isDistinctive = (key) => terms.has(key) && getWordWeight(key) >= weights.word;
  /** @type {Map<Entry, Required<Omit<Candidate, "isStated">>>} */
  const mentions = new Map();
  /** @type {(entry: Entry, relevance: number, offset: number, isMentioned: boolean) => void} */
  function addMention(entry, relevance, offset, isMentioned) {
    const first = mentions.get(entry) ?? { relevance, isMentioned, mentionOffset: offset };
    mentions.set(entry, {
      entry,
      relevance: Math.max(first.relevance, relevance),
      isMentioned: first.isMentioned || isMentioned,
      mentionOffset: Math.min(first.mentionOffset, offset),
    });
  }
  for (const [key, { offset, isFragment }] of terms) {
    const named = entriesByName.get(key);
    if (!named) continue;
    const counterparts = (entriesByName.get(`cluster${key}`) ?? []).filter(({ group }) => named.some((other) => other.group === group));
    const wordRelevance = isFragment ? takePercent(weights.kindName, weights.fragmentPercent) : weights.kindName;
    const relevance = splitWords(named[0].kind).length > 1 ? weights.compoundKindName : wordRelevance;
    for (const entry of [...named, ...counterparts]) addMention(entry, relevance, offset, !isFragment);
  }
  for (const [group, members] of groupBy(entries, (entry) => entry.group)) {
    const label = isBuiltInGroup(group) ? undefined : listDistinctiveLabels(group).at(-1);
    const isProjectMentioned = label && [stemWord(label), stemName(members[0].project ?? "")].some(isDistinctive);
    for (const entry of members) {
      for (const name of [...(entry.short ?? []), ...(group === "" && entry.kind === "Pod" ? ["container"] : [])]) {
        const term = name.length >= minShortNameLength && isDistinctive(name) && terms.get(name);
        if (term && !term.isFragment) addMention(entry, weights.shortName, term.offset, false);
      }
      if (!isProjectMentioned) continue;
      const mention = mentions.get(entry) ?? { entry, relevance: 0, isMentioned: false, mentionOffset: 0 };
      mentions.set(entry, { ...mention, relevance: mention.relevance + weights.project });
    }
  }
  return mentions;
}
