// Loads the files that internal/catalog writes.
/** @import {Catalog, Entry, Field, KindFile, Manifest} from "./types.js" */
import { createElement } from "./dom.js";
import { root } from "./sitepath.js";

/** The names of schema.State's values; "" for a current one. */
export const states = ["", "deprecated", "unserved", "removed"];

export class LoadError extends Error {
  constructor() {
    super("Part of the site's index could not be loaded. Check your connection, then try again.");
  }
}

/** @type {Map<string, Promise<any>>} */
const scriptCache = new Map();

// A page opened from file:// may not fetch a file, but it may run a script, and each script calls this.
// The value is kept on the script's element, so that it reaches whichever bundle made the request.
Object.assign(globalThis, {
  fieldguide: (/** @type {unknown} */ value) => Object.assign(document.currentScript ?? {}, { fieldguideValue: value }),
});

/** @type {Record<string, string>} JSON by file path, parsed on first use. */
let bundledFiles = {};

/** @param {string} filePath */
function requestScript(filePath) {
  return new Promise((resolve, reject) => {
    const script = createElement("script", { src: root + filePath });
    script.onload = script.onerror = () => {
      script.remove();
      if ("fieldguideValue" in script) return resolve(script.fieldguideValue);
      scriptCache.delete(filePath);
      reject(new LoadError());
    };
    document.head.append(script);
  });
}

/** Loads the value that a script passes to fieldguide(), once. @param {string} filePath Relative to the site's root. */
export function loadScript(filePath) {
  const bundled = bundledFiles[filePath];
  const value = scriptCache.get(filePath) ?? (bundled ? Promise.resolve(JSON.parse(bundled)) : requestScript(filePath));
  scriptCache.set(filePath, value);
  return value;
}

/** @param {string} hash */
export const loadData = (hash) => loadScript(`-/data/${hash}.js`);

/** Loads a file that holds other files, which then need no request. @param {string} hash */
export async function loadBundle(hash) {
  bundledFiles = Object.fromEntries(await loadData(hash));
}

/** Decodes the base64 of what datascript.Compress returns. @param {string} base64 */
export function inflateText(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).text();
}

const catalogFormat = 2;
let manifestPath = "-/manifest.js";

/** @returns {Promise<Manifest>} */
function reloadManifest() {
  manifestPath = `-/manifest.js?${Date.now()}`;
  return loadScript(manifestPath);
}

/** A cached manifest may have the format of the version that built the site before. @returns {Promise<Manifest>} */
export async function loadManifest() {
  const manifest = await loadScript(manifestPath);
  return manifest.format === catalogFormat ? manifest : reloadManifest();
}

/**
 * Calls work with the manifest. Hosts cache the manifest for minutes, so if a file that it names
 * is missing, work is called once more with a fresh one.
 * @template T
 * @param {(manifest: Manifest) => Promise<T>} work
 */
export async function withManifest(work) {
  try {
    return await work(await loadManifest());
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    return work(await reloadManifest());
  }
}

/**
 * Loads the entries of one group. Unlike loadCatalog, it needs one file however many kinds the site has.
 * @type {(manifest: Manifest, group: string) => Promise<Entry[]>}
 */
export async function loadGroupEntries(manifest, group) {
  const shard = manifest.kindShards.findLast(({ firstGroup }) => firstGroup <= group);
  /** @type {Entry[]} */
  const entries = shard ? await loadData(shard.file) : [];
  return entries.filter((entry) => entry.group === group);
}

/** @type {WeakMap<Manifest, Catalog>} */
const catalogs = new WeakMap();

/** Loads the entries of all kinds. @returns {Promise<Catalog>} */
export async function loadCatalog() {
  const manifest = await loadManifest();
  const shards = await Promise.all(manifest.kindShards.map((shard) => loadData(shard.file)));
  const catalog = catalogs.get(manifest) ?? { ...manifest, kinds: shards.flat() };
  catalogs.set(manifest, catalog);
  return catalog;
}

/**
 * Like withManifest, for work that needs the entries of all kinds.
 * @template T
 * @param {(catalog: Catalog) => Promise<T>} work
 */
export const withCatalog = (work) => withManifest(async () => work(await loadCatalog()));

/** Is loadData for a file that datascript.EncodeCompressed may have written. @param {string} hash */
export async function loadInflatedData(hash) {
  const value = await loadData(hash);
  return typeof value === "string" ? JSON.parse(await inflateText(value)) : value;
}

/** @type {Map<string, Promise<KindFile>>} */
const kindFiles = new Map();

/**
 * Loads a kind's file. Its `kind` is schema.Kind as JSON. Without texts it is a fifth of the size, and no field has a summary.
 * @param {Entry} entry
 */
export function loadKindFile(entry, hasTexts = true) {
  const hashes = hasTexts ? [entry.file, entry.texts] : [entry.file];
  const key = hashes.join();
  const file = kindFiles.get(key) ?? Promise.all(hashes.map(loadInflatedData)).then(([outline, texts]) => ({ ...outline, texts }));
  kindFiles.set(key, file);
  file.catch(() => kindFiles.delete(key));
  return file;
}

/** @type {WeakMap<KindFile, Field>} */
const rootFields = new WeakMap();

/** Returns the root field of a kind's file, and builds its tree once. @param {KindFile} file */
export function getRootField(file) {
  const rootField = rootFields.get(file) ?? buildFieldTree(file);
  rootFields.set(file, rootField);
  return rootField;
}

/** Returns the root field of a kind's file. @type {(file: KindFile) => Field} */
function buildFieldTree(file) {
  /** @type {Field[]} */
  const fields = [];
  for (const [definitionIndex, historyIndex, ...childIndices] of file.fields) {
    const definition = file.definitions[definitionIndex];
    const text = file.texts?.[definitionIndex];
    const history = file.histories[historyIndex];
    const lastEvent = history.findLast((event) => !event.branch);
    fields.push({
      name: definition.n,
      type: definition.t,
      summary: text?.s ?? text?.d ?? "",
      required: definition.r ?? false,
      levels: definition.l,
      recurs: definition.c ?? 0,
      deprecation: definition.x ?? "",
      channel: definition.h ?? "",
      history,
      removal: lastEvent?.change === "removed" ? lastEvent : undefined,
      children: childIndices.map((index) => fields[index]),
    });
  }
  return fields[fields.length - 1];
}
