// Displays the current kind's tree, with the badges that depend on the picked release and on the version's state.
/** @import {Entry, Field} from "./types.js" */
/** @import {CurrentKind} from "./currentkind.js" */
/** @import {TreeNode} from "./tree.js" */

import { getRootField, loadGroupEntries, loadKindFile } from "./catalog.js";
import { getArticlePath, loadCurrentFields } from "./currentkind.js";
import { createBadge, createElement } from "./dom.js";
import { findField, retainsChild } from "./fieldpath.js";
import { findDestination } from "./moves.js";
import { getPickedRelease, renderFieldInRelease } from "./releases.js";
import { getTypeFamily } from "./results.js";
import { getAPIVersion } from "./sitepath.js";
import { Tree } from "./tree.js";
import { renderWithSavedState, rerenderTree } from "./treestate.js";

/** Loads the version that users of a deprecated, unserved or removed version move to. @param {CurrentKind} kind */
async function loadMigrationTarget({ manifest, entry, versions }) {
  if (!entry.state) return undefined;
  const { successor } = entry;
  const candidates = successor ? await loadGroupEntries(manifest, successor.group) : [];
  const target =
    candidates.find(({ kind, version }) => kind === successor?.kind && version === successor.version) ??
    versions.find(({ secondary }) => !secondary);
  if (!target || target === entry) return undefined;
  return {
    entry: target,
    rootField: getRootField(await loadKindFile(target, false)),
    label: target.version === entry.version ? getAPIVersion(target) : target.version,
  };
}

/**
 * Returns a function that says what becomes of a field in the migration target, as table rows do.
 * @param {Awaited<ReturnType<typeof loadCurrentFields>>} kind
 */
async function loadMigrationBadges(kind) {
  const target = await loadMigrationTarget(kind);
  return (/** @type {string[]} */ names) => {
    if (!target) return false;
    const move = findDestination(kind.metadata.moves, kind.entry, names);
    const counterpart = (!move || move.to) && findField(target.rootField, move?.to ?? names)?.at(-1);
    if (move?.to && (counterpart || !move.inherited)) return createBadge(`moved in ${target.label}`, "info");
    if (!counterpart || !retainsChild(target.rootField, counterpart)) return createBadge(`not in ${target.label}`, "removed");
    return Boolean(kind.rootField.removal) && createBadge(`in ${target.label}`, "good");
  };
}

/** @type {(field: Field, rootField: Field) => {state: string, elements: (HTMLElement | false)[]}} */
function renderFieldInLastRelease(field, rootField) {
  const state = retainsChild(rootField, field) ? field.deprecation && "deprecated" : "removed";
  const type = createElement("code", { class: getTypeFamily(field.type) }, field.type);
  return { state, elements: [type, field.required && createElement("mark", {}, "required"), Boolean(state) && createBadge(state)] };
}

/**
 * @param {Element} container Its content is replaced.
 * @param {Element} scroller The element that scrolls the tree.
 */
export async function showFieldTree(container, scroller) {
  const kind = await loadCurrentFields();
  const currentNames = getArticlePath(document.querySelector("article"));
  // The sidebar has no room for migration badges.
  const createMigrationBadge = currentNames.length === 0 ? await loadMigrationBadges(kind) : () => /** @type {const} */ (false);
  let release = getPickedRelease(kind.project);
  /** @param {TreeNode} node */
  function annotate({ names, fieldPath }) {
    const [parent, field] = fieldPath.slice(-2);
    const { state, elements } = release ? renderFieldInRelease(field, release) : renderFieldInLastRelease(field, kind.rootField);
    const channelBadge = field.channel !== parent.channel && field.channel !== "" && createBadge(field.channel, "channel");
    const isPresent = state !== "removed" && state !== "absent";
    return { state, elements: [...elements, channelBadge, isPresent && createMigrationBadge(names)] };
  }
  const tree = new Tree(kind.entry, kind.rootField, currentNames, annotate);
  container.replaceChildren(tree.element);
  renderWithSavedState(tree, scroller);
  document.addEventListener("releasechange", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (detail?.name === release?.name) return;
    release = detail;
    rerenderTree(tree, scroller);
  });
}
