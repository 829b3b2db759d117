// The kind that the page belongs to, loaded once from the catalog.
/** @import {Entry, Field, Manifest, Project} from "./types.js" */
import { getRootField, loadGroupEntries, loadKindFile, withManifest } from "./catalog.js";
import { isPageType } from "./dom.js";
import { getGroupName } from "./sitepath.js";

/**
 * @typedef {object} CurrentKind
 * @property {Manifest} manifest
 * @property {Entry} entry
 * @property {Entry[]} versions All versions of the kind, highest first.
 * @property {Project | undefined} project
 */

/** Reads body[data-kind], which is "group/version/Kind". Each of the three may contain slashes. @param {Manifest} manifest */
async function findCurrentKind(manifest) {
  const reference = document.body.dataset.kind ?? "";
  const groups = [...reference.matchAll(/\//g)].map((slash) => reference.slice(0, slash.index));
  for (const group of groups[0] === "core" ? ["", ...groups] : groups) {
    const entries = await loadGroupEntries(manifest, group);
    const entry = entries.find((entry) => `${getGroupName(entry)}/${entry.version}/${entry.kind}` === reference);
    if (!entry) continue;
    const project = manifest.projects.find(({ name }) => name === entry.project);
    return { manifest, entry, project, versions: entries.filter(({ kind }) => kind === entry.kind) };
  }
  throw new Error(`kind ${reference} is not in the catalog`);
}

/** @returns {Promise<CurrentKind>} */
export const loadCurrentKind = () => withManifest(findCurrentKind);

/** Loads the kind with its fields. `metadata` is schema.Kind as JSON. */
export function loadCurrentFields() {
  return withManifest(async (manifest) => {
    const kind = await findCurrentKind(manifest);
    const file = await loadKindFile(kind.entry, !isPageType("field")); // the sidebar shows no summaries
    return { ...kind, rootField: getRootField(file), metadata: file.kind };
  });
}

/** Returns the path of an article's field, from its heading. @param {Element | null} article */
export function getArticlePath(article) {
  const names = [...(article?.querySelector("h1")?.children ?? [])].slice(1).map((element) => element.textContent ?? "");
  return names.map((name) => name.replace(/^"(\s*)"$/, "$1")); // a blank name is displayed in quotes
}
