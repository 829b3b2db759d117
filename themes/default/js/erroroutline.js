// The counterpart of internal/query/errorlink/outline.go.
/** @import {Field, FieldPath} from "./types.js" */
import { rules, stemWord } from "./errorrules.js";
import { stemName } from "./errorsentence.js";
import { splitWords } from "./fuzzy.js";

/**
 * @typedef {{key: string, words: string[]}} SplitName
 * @typedef {SplitName & {field: Field, parent?: OutlineNode, cost: number}} OutlineNode
 */

/** @type {(name: string) => SplitName} */
export const createSplitName = (name) => ({ key: stemName(name), words: splitWords(name).map(stemWord) });

/** @type {(node: OutlineNode) => FieldPath} */
export const getNodePath = ({ field, parent }) => [...(parent ? getNodePath(parent) : []), field];

/** @type {(ancestor: OutlineNode) => number} */
export function getAncestorCost({ field: { name }, parent }) {
  if (!parent) return 0;
  return Object.hasOwn(rules.ancestorCosts, name) ? Reflect.get(rules.ancestorCosts, name) : rules.weights.missingAncestor;
}

/** @type {(parent: OutlineNode, name: string) => boolean} */
function isOmitted({ field, parent }, name) {
  if (field.name === "metadata") return !["name", "labels", "annotations"].includes(name);
  return name === "status" || (!parent && ["apiVersion", "kind"].includes(name));
}

/** Returns the fields that people write, in breadth-first order. One message needs no inverted index. @param {Field} root */
export function listOutlineNodes(root) {
  /** @type {Map<string, SplitName>} */
  const names = new Map();
  /** @type {OutlineNode[]} */
  const nodes = [{ key: "", words: [], field: root, cost: 0 }];
  for (const parent of nodes) {
    if (nodes.length >= rules.maxOutlineFields) break;
    for (const field of parent.field.children) {
      if (isOmitted(parent, field.name)) continue;
      const name = names.get(field.name) ?? createSplitName(field.name);
      names.set(field.name, name);
      nodes.push({ ...name, field, parent, cost: parent.cost + getAncestorCost(parent) });
    }
  }
  return nodes.slice(1);
}
