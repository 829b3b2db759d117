// Computes the net changes between any two releases from the events of each release.

/** @import {Move} from "./moves.js" */
/** @import {Release} from "./releasestate.js" */
/** @import {KindID} from "./types.js" */

import { listValueChanges, ReleaseState } from "./releasestate.js";

/**
 * @typedef {{change: string, subject?: string, old?: string, new?: string, severity?: string}} Change
 * @typedef {Change & {release: string}} ChangeEvent
 * @typedef {Change & {path: string[], moves?: Move[]}} NetChange
 * @typedef {KindID & {root: number, moves?: Move[], hasMigration?: boolean}} ComparedKind
 * @typedef {{name: string, history?: ChangeEvent[], children?: number[]}} ComparedField
 * @typedef {{releases: Release[], kinds: ComparedKind[], fields: ComparedField[]}} ComparisonData See htmlsite.releaseComparisonData.
 */

const flagSubjects = ["required", "served", "storage", "deprecated"];

/** @type {(change: Change) => boolean} */
const isFlag = (change) => flagSubjects.includes(change.subject ?? "") && (change.new === "true" || change.new === "false");

/**
 * Words a change as schema.Change.Phrase does. Both run internal/schema/testdata/phrases.json.
 * @type {(change: Change) => {words: string, value?: string}[]}
 */
export function getPhrase(change) {
  const { subject, old } = change;
  if (change.change === "added" && subject) return [{ words: `added, and ${subject}` }];
  if (change.change !== "changed") return [{ words: change.change }];
  if (isFlag(change)) return [{ words: `${change.new === "true" ? "now" : "no longer"} ${subject}` }];
  if (!old) return [{ words: `${subject} added: `, value: change.new }];
  if (!change.new) return [{ words: `${subject} dropped: `, value: old }];
  return [
    { words: `${subject} changed from `, value: old },
    { words: " to ", value: change.new },
  ];
}

/**
 * Returns the severity of several changes to one subject. It is "review" where the events cannot decide it.
 * @type {(net: Change, events: ChangeEvent[]) => string | undefined}
 */
function combineSeverities(net, events) {
  const severities = new Set(events.map((event) => event.severity));
  const [keyword] = (net.subject ?? "").split(" of ");
  if (events.length === 0) return "review"; // a change on a maintenance branch that the later release lacks
  if (severities.size === 1 || isFlag(net) || !net.new) return events[events.length - 1].severity;
  if (!net.old) return events[0].severity;
  if (keyword === "enum") {
    const values = JSON.parse(net.new).map((/** @type {unknown} */ value) => JSON.stringify(value));
    return JSON.parse(net.old).every((/** @type {unknown} */ value) => values.includes(JSON.stringify(value))) ? undefined : "breaking";
  }
  const direction = Number(/^(min|exclusiveMin)/.test(keyword)) - Number(/^(max|exclusiveMax)/.test(keyword));
  if (direction === 0) return "review";
  return direction * (Number(net.new) - Number(net.old)) > 0 ? "breaking" : undefined;
}

export class ReleaseComparison {
  /**
   * @param {ComparisonData} data
   * @param {string} from
   * @param {string} to
   */
  constructor(data, from, to) {
    this.fields = data.fields;
    this.from = new ReleaseState(data.releases, from);
    this.to = new ReleaseState(data.releases, to);
  }

  /** Reports whether a release is an ancestor of `to`, or that release, and not one of `from`. @param {{release?: string}} event */
  isInRange({ release = "" }) {
    return this.to.lineage.has(release) && !this.from.lineage.has(release);
  }

  /** Returns a kind's changes. A subtree that was added or removed is reported once. @param {ComparedKind} kind */
  listChanges(kind) {
    const moves = kind.moves?.filter((move) => move.from && move.to && this.isInRange(move)) ?? [];
    /** @type {(field: ComparedField, path: string[]) => NetChange[]} */
    const visit = ({ history = [], children = [] }, path) => {
      const [existed, exists] = [this.from.hasField(history), this.to.hasField(history)];
      if (existed && exists) {
        const own = this.compareValues(history).map((change) => ({ ...change, path }));
        return [...own, ...children.flatMap((index) => visit(this.fields[index], [...path, this.fields[index].name]))];
      }
      if (exists) return [{ ...this.describeAddition(history), path }];
      if (!existed) return [];
      // Removing a version that was no longer served is only for review, so the earlier event decides.
      const removal = history.find(
        (event) => (event.change === "removed" || event.subject === "served") && event.severity && this.isInRange(event),
      );
      const within = moves.filter((move) => path.length > 0 && path.every((name, i) => name === move.from?.[i]));
      return [{ change: "removed", severity: removal?.severity ?? "breaking", path, moves: within }];
    };
    return visit(this.fields[kind.root], []);
  }

  /** @type {(history: ChangeEvent[]) => Change} */
  describeAddition(history) {
    const events = history.filter((event) => this.isInRange(event));
    const { subject, severity } = events.findLast((event) => event.change === "added") ?? {};
    const required = events.findLast((event) => isFlag(event) && event.subject === "required");
    if (required?.severity) return { change: "added", subject: "required", severity: required.severity };
    return required && subject === "required" ? { change: "added" } : { change: "added", subject, severity };
  }

  /** Returns the net change of each subject of a field that both releases have. @type {(history: ChangeEvent[]) => Change[]} */
  compareValues(history) {
    /** @type {ChangeEvent[]} */
    const events = listValueChanges(history);
    return [...new Set(events.map((event) => event.subject))].flatMap((subject) => {
      const own = events.filter((event) => event.subject === subject);
      const net = subject?.startsWith("CEL rule") ? this.compareRules(own) : this.compareValue(own);
      if (net.old === net.new) return [];
      return subject === "deprecated" && net.new === "true" ? [{ change: "deprecated" }] : [net];
    });
  }

  /** @type {(events: ChangeEvent[]) => Change} */
  compareValue(events) {
    const [old, current] = [this.from, this.to].map(({ lineage }) => {
      const last = events.findLast(({ release }) => lineage.has(release));
      return last ? last.new : events[0].old;
    });
    const net = { change: "changed", subject: events[0].subject, old, new: current };
    const inRange = events.filter((event) => this.isInRange(event));
    return { ...net, severity: combineSeverities(net, inRange) };
  }

  /** An event about CEL rules holds only the rules that it removed and added, one per line. @type {(events: ChangeEvent[]) => Change} */
  compareRules(events) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const event of events) {
      const sign = Number(this.to.lineage.has(event.release)) - Number(this.from.lineage.has(event.release));
      for (const rule of event.old?.split("\n") ?? []) counts.set(rule, (counts.get(rule) ?? 0) - sign);
      for (const rule of event.new?.split("\n") ?? []) counts.set(rule, (counts.get(rule) ?? 0) + sign);
    }
    const [old, added] = [-1, 1].map((sign) => [...counts.keys()].filter((rule) => sign * (counts.get(rule) ?? 0) > 0).join("\n"));
    return { change: "changed", subject: events[0].subject, old, new: added, severity: added ? "review" : undefined };
  }
}
