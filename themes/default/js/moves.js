// Lookups in a kind's moves. internal/schema/move.go documents them, and both run testdata/moves.json.

import { isSameKind } from "./references.js";
import { getAPIVersion } from "./sitepath.js";

/** @import {KindID} from "./types.js" */

/**
 * @typedef {{fromKind: KindID, from?: string[], toKind: KindID, to?: string[], release?: string, reverted?: boolean,
 *   inferred?: boolean, inherited?: boolean, oldType?: string, newType?: string, conversion?: string, note?: string}} Move
 * @typedef {{prefix: string, path: string, suffix: string}} MoveText
 */

/** @type {(path: string[], prefix: string[]) => boolean} */
const hasPathPrefix = (path, prefix) => prefix.length > 0 && prefix.every((name, i) => name === path[i]);

/** @type {(moves?: Move[]) => Move[][]} */
function splitGroups(moves = []) {
  /** @type {Move[][]} */
  const groups = [];
  for (const [i, move] of moves.entries()) {
    if (i === 0 || !isSameKind(move.fromKind, moves[i - 1].fromKind) || move.release !== moves[i - 1].release) groups.push([]);
    groups[groups.length - 1].push(move);
  }
  return groups;
}

/** @type {(move: Move, relativePath: string[]) => Move} */
function descend(move, relativePath) {
  if (relativePath.length === 0) return move;
  const [from, to] = [move.from?.concat(relativePath), move.to?.concat(relativePath)];
  return { ...move, from, to, inherited: true, oldType: undefined, newType: undefined, conversion: undefined };
}

/** @type {(group: Move[], side: "from" | "to", path: string[]) => Move[]} */
function matchLongestPrefix(group, side, path) {
  const matches = group.filter((move) => hasPathPrefix(path, move[side] ?? []));
  const length = Math.max(0, ...matches.map((move) => move[side]?.length ?? 0));
  return matches.filter((move) => move[side]?.length === length).map((move) => descend(move, path.slice(length)));
}

/** @type {(first: Move, second: Move) => Move} */
const chainMoves = (first, second) => ({
  ...second,
  from: first.from,
  inferred: first.inferred || second.inferred,
  inherited: first.inherited,
  oldType: first.oldType ?? second.oldType,
  newType: second.newType ?? first.newType,
  conversion: second.conversion ?? first.conversion,
  note: second.note ?? first.note,
});

/**
 * Returns where the field at path, in kind, went. `to` is absent if it has no counterpart.
 * @type {(moves: Move[] | undefined, kind: KindID, path: string[]) => Move | undefined}
 */
export function findDestination(moves, kind, path) {
  /** @type {Move | undefined} */
  let result;
  for (const group of splitGroups(moves).filter(([first]) => isSameKind(first.fromKind, kind))) {
    if (!result) {
      result = matchLongestPrefix(group, "from", path).find((move) => !move.reverted);
    } else if (group[0].release && isSameKind(result.toKind, kind)) {
      const [next] = matchLongestPrefix(group, "from", result.to ?? []);
      if (next) result = chainMoves(result, next);
    }
  }
  return result;
}

/**
 * Returns what became of a path that kind lacks and an older version of it had.
 * @type {(moves: Move[] | undefined, kind: KindID, path: string[]) => Move | undefined}
 */
export const findFormerPath = (moves, kind, path) =>
  splitGroups(moves)
    .filter(([first]) => !isSameKind(first.fromKind, kind))
    .flatMap((group) => matchLongestPrefix(group, "from", path))[0];

/**
 * Returns the paths that the field at path, in kind, had in earlier releases and older versions.
 * @type {(moves: Move[] | undefined, kind: KindID, path: string[]) => Move[]}
 */
export const findOrigins = (moves, kind, path) =>
  splitGroups(moves?.filter((move) => isSameKind(move.toKind, kind)))
    .flatMap((group) => matchLongestPrefix(group, "to", path))
    .filter((move) => move.from);

/** @type {(id: KindID, base: KindID) => string} */
function formatRelativeID(id, base) {
  if (id.kind !== base.kind) return `${getAPIVersion(id)} ${id.kind}`;
  return id.group === base.group ? id.version : getAPIVersion(id);
}

/** @type {(move: Move) => string | undefined} */
function formatRelease({ release, fromKind, toKind }) {
  if (!isSameKind(fromKind, toKind)) return undefined;
  return release === "unreleased" ? "unreleased changes" : release;
}

/** @type {(move: Move) => string} */
function formatDetails({ inferred, to, oldType, newType, conversion, note }) {
  const details = [oldType !== newType && `type changed from ${oldType} to ${newType}`, conversion, note].filter(Boolean);
  return [inferred && to ? " (inferred)" : "", ...details].join("; ");
}

/**
 * Words the result of findDestination or findFormerPath for a reader of kind.
 * @type {(move: Move, kind: KindID) => MoveText}
 */
export function describeMove(move, kind) {
  const prefix = isSameKind(move.fromKind, kind) ? "" : `was in ${formatRelativeID(move.fromKind, kind)}; `;
  const suffix = ` in ${formatRelease(move) ?? formatRelativeID(move.toKind, move.fromKind)}${formatDetails(move)}`;
  if (!move.to) return { prefix: `${prefix}has no counterpart${suffix}`, path: "", suffix: "" };
  return { prefix: `${prefix}moved to `, path: move.to.join("."), suffix };
}
