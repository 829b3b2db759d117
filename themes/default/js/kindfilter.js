// The filter over all kinds, on the home page and on a project's page. It loads the catalog on first use.
/** @import {Entry} from "./types.js" */

import { states, withCatalog } from "./catalog.js";
import { accessStorage, createBadge, createElement, formatCount, formatError, isReturnVisit } from "./dom.js";
import { navigateTo } from "./navigation.js";
import { formatPageURL, getAPIVersion, getGroupName } from "./sitepath.js";

const maxResultCount = 100;

/**
 * Returns the preferred versions of the kinds whose names, group and project contain every term, best first.
 * @type {(entries: Entry[], query: string) => Entry[]}
 */
function filterKinds(entries, query) {
  const terms = query
    .toLowerCase()
    .split(/[\s/]+/)
    .filter(Boolean);
  /** @type {[number, Entry][]} */
  const matches = [];
  for (const entry of entries) {
    const name = entry.kind.toLowerCase();
    const aliases = [name, entry.plural ?? `${name}s`, ...(entry.short ?? [])];
    const text = [...aliases, getGroupName(entry), entry.version, entry.project].join(" ").toLowerCase();
    if (entry.secondary || !terms.every((term) => text.includes(term))) continue;
    const rank = [
      terms.some((term) => aliases.includes(term)),
      terms.some((term) => name.startsWith(term)),
      terms.some((term) => name.includes(term)),
      true,
    ].indexOf(true);
    matches.push([states[entry.state ?? 0] === "removed" ? rank + 4 : rank, entry]);
  }
  return matches.sort(([a], [b]) => a - b).map(([, entry]) => entry);
}

/** @type {(entry: Entry, showsProject: boolean) => HTMLLIElement} */
function createResult(entry, showsProject) {
  const state = states[entry.state ?? 0];
  const link = createElement(
    "a",
    { href: formatPageURL(entry, []) },
    createElement("b", {}, entry.kind, " ", state && createBadge(state)),
    createElement("span", {}, getAPIVersion(entry)),
    showsProject && createElement("small", {}, entry.project),
  );
  return createElement("li", {}, link);
}

export function addKindFilter() {
  const overview = document.getElementById("kinds");
  if (!overview) return;
  const { project } = document.body.dataset;
  const label = `Filter ${overview.dataset.count === "1" ? "kinds" : `${overview.dataset.count} kinds`}`;
  const input = createElement("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const status = createElement("p", { class: "aside", role: "status" });
  const list = createElement("ul", { class: "kind-results" });
  overview.previousElementSibling?.append(input);
  overview.after(status, list);

  const storageKey = `kinds:${location.pathname}`;
  async function showResults() {
    const query = input.value.trim();
    accessStorage("sessionStorage", storageKey, query);
    /** @type {HTMLLIElement[]} */
    let items = [];
    let message = "";
    try {
      if (query) {
        status.textContent ||= "Loading…";
        const { kinds, projects } = await withCatalog(async (catalog) => catalog);
        const matches = filterKinds(project ? kinds.filter((entry) => entry.project === project) : kinds, query);
        items = matches.slice(0, maxResultCount).map((entry) => createResult(entry, !project && projects.length > 1));
        message = matches.length === 0 ? "No kind matches." : `${formatCount(matches.length, "matching kind")}.`;
        if (matches.length > items.length) message += ` The first ${items.length} are listed.`;
      }
    } catch (error) {
      message = formatError(error);
    }
    if (query !== input.value.trim()) return; // a later call displays its results
    overview?.toggleAttribute("hidden", query !== "");
    status.textContent = message;
    list.replaceChildren(...items);
  }
  input.addEventListener("input", showResults);
  input.addEventListener("keydown", async ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    await showResults();
    const link = list.querySelector("a");
    if (link) navigateTo(link.href);
  });
  input.value = isReturnVisit() ? accessStorage("sessionStorage", storageKey) : "";
  showResults();
}
