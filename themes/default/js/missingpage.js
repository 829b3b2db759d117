// Finds the pages nearest to a URL that does not exist.
/** @import {Catalog} from "./types.js" */
/** @import {Result} from "./results.js" */
/** @import {Store} from "./store.js" */
import { findReferenceResults } from "./answerresults.js";
import { parsePath } from "./fieldpath.js";
import { findClosest } from "./fuzzy.js";
import { equalsIgnoreCase, isVersion } from "./references.js";
import { escapeLabel, getGroupName, root, unescapeName } from "./sitepath.js";

/** @type {(catalog: Catalog, parts: string[]) => Result[]} */
function findProjectPages({ projects }, [input = "", ...rest]) {
  const names = projects.map(({ name }) => name);
  const releaseInput = unescapeName(rest.at(-1) ?? "");
  const closestName = findClosest(unescapeName(input), names);
  return projects
    .filter(({ name }) => !closestName || name === closestName)
    .flatMap(({ name, releases = [] }) => {
      const directory = `${root}-/projects/${escapeLabel(name)}/`;
      // A project with one release has no page of changes.
      const releaseNames = closestName && releases.length > 1 ? releases.map((item) => item.name) : [];
      const release = findClosest(releaseInput, releaseNames) || findClosest(`v${releaseInput}`, releaseNames);
      const overview = { href: `${directory}index.html`, title: [name], where: "project", guess: true };
      return release
        ? [
            { href: `${directory}changes/${escapeLabel(release)}.html`, title: [`Changes in ${release}`], where: name, guess: true },
            overview,
          ]
        : [overview];
    });
}

/** @type {(catalog: Catalog, input: string) => Result[]} */
function findGroupPage({ kinds }, input) {
  const group = findClosest(input, [...new Set(kinds.map(getGroupName))]);
  return group
    ? [{ href: `${root}${escapeLabel(group)}/index.html`, title: [group], where: "group", guess: !equalsIgnoreCase(group, input) }]
    : [];
}

/** @type {(catalog: Catalog, store: Store, pathParts: string[]) => Promise<Result[]>} */
async function findKindPages(catalog, store, pathParts) {
  const parts = [...pathParts];
  const isKnownGroup = catalog.kinds.some((entry) => equalsIgnoreCase(escapeLabel(getGroupName(entry)), parts[0] ?? ""));
  const hasGroup = isKnownGroup || (!isVersion(parts[0] ?? "") && (parts.length > 2 || isVersion(parts[1] ?? "")));
  const group = hasGroup ? unescapeName(parts.shift() ?? "") : "";
  const isKnownVersion = catalog.kinds.some((entry) => equalsIgnoreCase(entry.version, parts[0] ?? ""));
  const version = isVersion(parts[0] ?? "") || (isKnownVersion && parts.length > 1) ? unescapeName(parts.shift() ?? "") : "";
  const [kind, ...segments] = parsePath(parts.join(".").replace(/~~\w+$/, "")).map((segment) => ({
    ...segment,
    text: unescapeName(segment.text),
  }));
  const results =
    kind && !(isKnownGroup && pathParts.length === 1)
      ? await findReferenceResults(store, { group, version, kind: kind.text, segments })
      : [];
  if (results.length > 0) return results;
  return findGroupPage(catalog, unescapeName(pathParts[0] ?? "")).map((result) => ({
    ...result,
    guess: result.guess || Boolean(kind && hasGroup),
  }));
}

/**
 * Returns the pages for pagePath, which is relative to the site's root. A result that is not a guess is the intended page.
 * @type {(catalog: Catalog, store: Store, pagePath: string) => Promise<Result[]>}
 */
export async function findNearestPages(catalog, store, pagePath) {
  const parts = pagePath
    .replace(/(\/index)?(\.html?|\.md|\.json)?\/*$/i, "")
    .split("/")
    .filter(Boolean);
  const section = findClosest(parts[0] === "-" ? (parts[1] ?? "") : "", ["projects", "compare", "markdown", "schemas"]);
  if (section === "projects" || parts[0] === "projects") return findProjectPages(catalog, parts.slice(section ? 2 : 1));
  if (section) {
    const kindParts = parts.slice(2).flatMap((part) => (section === "schemas" ? part.split("_").reverse() : part));
    return (await findKindPages(catalog, store, kindParts)).map((result) => ({ ...result, guess: true }));
  }
  if (parts[0] === "-" || parts[0] === "guide") return [];
  const results = await findKindPages(catalog, store, parts);
  const isProject = findClosest(
    parts[0] ?? "",
    catalog.projects.map(({ name }) => name),
  );
  return results.length === 0 && isProject ? findProjectPages(catalog, parts) : results;
}
