// The counterpart of internal/query/search/engine.go. It uses no DOM.
/** @import {Candidate, FilterList, Hit, Occurrence, Plan, RankedBlocks, Rating} from "../searchtypes.js" */
/** @import {KindID} from "../types.js" */
/** @import {IndexReader} from "./index.js" */
import { divide, rules, stemName } from "./analysis.js";
import { blockCapacity, fields } from "./index.js";
import { analyzePassage } from "./passage.js";
import { computeBlockBudget, createPlan } from "./probe.js";
import { getLowerCaseGroup, parseQuery, passesFilters } from "./query.js";
import { findCandidates, lookupFilters, markOutline, rankBlocks } from "./retrieve.js";
import { isLiteral, isRelevant, Scorer } from "./score.js";

const { limits, weights } = rules;
/** The index rounds a larger count of occurrences down. */
const maxExactCount = 100;

/** @type {(a: Hit, b: Hit) => number} */
const compareHits = (a, b) =>
  b.score - a.score || a.occurrence.path.length - b.occurrence.path.length || a.occurrence.position - b.occurrence.position;

/** Returns what a hit loses for resembling a better one. @type {(hit: Hit, better: Hit) => number} */
function computeRedundancy(hit, { occurrence: better }) {
  if (isLiteral(hit)) return 0;
  const { definition, kind, path } = hit.occurrence;
  const penalty = definition.name === better.definition.name ? weights.sameNamePenalty : 0;
  if (kind.kind !== better.kind.kind) return penalty;
  const depth = Math.min(Math.max(path.length, better.path.length) - 1, path.length, better.path.length);
  const isSamePath = depth > 1 && path.every((name, i) => i >= depth || name === better.path[i]);
  return penalty + weights.sameKindPenalty + (isSamePath ? weights.samePathPenalty : 0);
}

/**
 * Returns the best hits for a query, and the execution that lists their other occurrences.
 * @param {IndexReader} index
 * @param {{text: string, limit: number, currentKind?: KindID}} request
 */
export async function runSearch(index, { text, limit, currentKind }) {
  const query = parseQuery(text);
  const [plan, filters, currentKindEntry] = await Promise.all([
    createPlan(index, query),
    lookupFilters(index, query),
    currentKind && index.lookupTerm(stemName(currentKind.kind)),
  ]);
  const execution = new Execution(index, plan, filters, currentKind);
  if (plan.words.length === 0) await markOutline(index, query, execution.candidates);
  const blocks = rankBlocks(plan, execution.candidates, new Set(currentKindEntry?.lists[fields.exactKind].documents));
  return { hits: await execution.collectHits(blocks, limit), execution };
}

/** The state of one search. */
class Execution {
  /** The hits that are not yet results, and undefined for each definition that is one. @type {Map<string, Hit | undefined>} */
  pending = new Map();
  /** @type {Rating} */
  best = { score: 0, relevance: 0, literalBonus: 0 };
  /** Set if the budget of blocks ended the search, so that a higher limit may give more results. */
  isCutShort = false;

  /**
   * @param {IndexReader} index
   * @param {Plan} plan
   * @param {FilterList[]} filters
   * @param {KindID} [currentKind]
   */
  constructor(index, plan, filters, currentKind) {
    this.index = index;
    this.plan = plan;
    this.filters = filters;
    this.currentKind = currentKind;
    this.scorer = new Scorer(plan);
    /** @type {Map<number, Candidate>} */
    this.candidates = findCandidates(plan, filters);
    plan.passage = analyzePassage(plan, this.candidates);
  }

  /** @type {(ranked: RankedBlocks, limit: number) => Promise<Hit[]>} */
  async collectHits({ blocks, minEstimate }, limit) {
    const { isPath } = this.plan.query;
    /** @type {Hit[]} */
    const hits = [];
    let budget = computeBlockBudget(this.plan, this.filters);
    for (let extraRounds = limits.extraRounds; hits.length < limit;) {
      const hasEnough = hits.length >= limits.minResults;
      this.isCutShort = limit <= limits.resultsPerRound && budget <= (hasEnough ? 0 : -limits.minBlocks);
      if (this.isCutShort) break;
      const sizePastBudget = hasEnough ? limits.blocksPerRound : limits.minBlocks;
      const roundSize = budget > 0 ? Math.min(limits.blocksPerRound, budget) : sizePastBudget;
      const round = blocks.splice(0, blocks.slice(0, roundSize).filter(({ estimate }) => estimate >= minEstimate).length);
      budget -= round.length;
      minEstimate = 0;
      for (const occurrences of await Promise.all(round.map(({ number }) => this.index.loadBlock(number)))) this.scoreBlock(occurrences);
      const canContinue = blocks.length > 0 && extraRounds > 0;
      const isPathMissing = isPath && !isLiteral(this.best);
      if (
        hits.length === 0 &&
        canContinue &&
        extraRounds === limits.extraRounds &&
        ((budget > 0 && blocks[0].estimate > this.best.score) || (isPathMissing && budget > -limits.minBlocks))
      ) {
        if (!isPathMissing) minEstimate = this.best.score;
        extraRounds--;
        continue;
      }
      const best = this.takeBestHits();
      if (best.length === 0 && !canContinue) break;
      hits.push(...best);
      if (best.length === 0) extraRounds--;
      if (isPath && isLiteral(this.best) && best.length < limits.resultsPerRound) break;
    }
    return hits.slice(0, limit);
  }

  /** @param {Occurrence[]} occurrences */
  scoreBlock(occurrences) {
    const hasFilters = Object.keys(this.plan.query.filters).length > 0;
    for (let start = 0, end = 0; start < occurrences.length; start = end) {
      let preferred = occurrences[start];
      let bestPreference = -1;
      /** @type {Rating | undefined} */
      let bestRating;
      for (; end < occurrences.length && (end === start || occurrences[end].isCopy); end++) {
        const occurrence = occurrences[end];
        if (hasFilters && !passesFilters(this.plan.query, occurrence)) continue;
        const preference = this.ratePreference(occurrence);
        if (preference > bestPreference) {
          preferred = occurrence;
          bestPreference = preference;
        }
        const matched = this.candidates.get(occurrence.document);
        const rating = matched && this.scorer.rateOccurrence(occurrence, matched);
        if (rating && rating.score > (bestRating?.score ?? -1)) bestRating = rating;
      }
      if (!bestRating) continue;
      const { score, relevance, literalBonus } = bestRating;
      this.addHit({ score: score + weights.currentKind * bestPreference, relevance, literalBonus, occurrence: preferred });
    }
  }

  /** @param {Hit} hit */
  addHit(hit) {
    const { best, pending } = this;
    best.score = Math.max(best.score, hit.score);
    best.relevance = Math.max(best.relevance, hit.relevance);
    best.literalBonus = Math.max(best.literalBonus, hit.literalBonus);
    const { key } = hit.occurrence.definition;
    const known = pending.get(key);
    if (known ? compareHits(hit, known) < 0 : !pending.has(key)) pending.set(key, hit);
  }

  /** @param {Occurrence} occurrence */
  ratePreference({ kind, state }) {
    const { currentKind } = this;
    const { group, version } = this.plan.query;
    const isCurrentKind = kind.kind === currentKind?.kind && kind.version === currentKind.version && kind.group === currentKind.group;
    return (
      2 * Number(group !== "" && getLowerCaseGroup(kind) === group) +
      Number(version !== "" && kind.version.toLowerCase() === version) +
      Number(isCurrentKind && state === 0)
    );
  }

  takeBestHits() {
    const { plan, best } = this;
    const isPathFound = plan.query.isPath && isLiteral(best);
    const hits = [...this.pending.values()]
      .filter((hit) => hit !== undefined)
      .filter((hit) => isLiteral(hit) || (!isPathFound && isRelevant(plan, hit.relevance, best.relevance)))
      .sort(compareHits)
      .slice(0, 3 * limits.resultsPerRound)
      .map((hit) => ({ ...hit }));
    const taken = [];
    while (hits.length > 0 && taken.length < limits.resultsPerRound) {
      const [first] = hits.sort(compareHits).splice(0, 1);
      this.pending.set(first.occurrence.definition.key, undefined);
      for (const hit of hits) hit.score -= computeRedundancy(hit, first);
      taken.push(first);
    }
    return taken;
  }

  /** Returns the blocks that may have other occurrences of a definition that pass the filters. @param {Occurrence} occurrence */
  listOtherBlocks({ definition, position }) {
    if (definition.alias) return [];
    const { first, last } = definition.span ?? { first: divide(position, blockCapacity), last: divide(position, blockCapacity) };
    return Array.from({ length: last - first + 1 }, (_, i) => first + i).filter((number) =>
      this.filters.every((list) => list.isTruncated || list.blocks.has(number)),
    );
  }

  /** @type {(occurrence: Occurrence, blocks: Occurrence[][]) => Occurrence[]} */
  selectOthers({ definition, position }, blocks) {
    return blocks
      .flat()
      .filter((other) => other.definition.key === definition.key && !other.definition.alias && other.position !== position)
      .filter((other) => passesFilters(this.plan.query, other));
  }

  /** Counts the other occurrences that pass the filters, without a request, so the count may be a lower bound. @param {Occurrence} occurrence */
  countOthers(occurrence) {
    const { span, alias } = occurrence.definition;
    if (span && !alias && Object.keys(this.plan.query.filters).length === 0) {
      return { count: span.count - 1, isLowerBound: span.count > maxExactCount };
    }
    const blocks = this.listOtherBlocks(occurrence).map((number) => this.index.blocks.get(number));
    const loaded = blocks.filter((block) => block !== undefined);
    return { count: this.selectOthers(occurrence, loaded).length, isLowerBound: loaded.length < blocks.length };
  }

  /** Loads the other occurrences that pass the filters, the highest prior first. @param {Occurrence} occurrence */
  async loadOthers(occurrence) {
    const blocks = await Promise.all(this.listOtherBlocks(occurrence).map((number) => this.index.loadBlock(number)));
    return this.selectOthers(occurrence, blocks).sort((a, b) => b.prior - a.prior);
  }
}

/** Returns the field path of an occurrence, which is empty for a kind. @param {Occurrence} occurrence */
export function getFieldPath({ definition, path }) {
  if (definition.alias) return definition.target ?? [];
  return definition.isKind ? [] : path;
}
