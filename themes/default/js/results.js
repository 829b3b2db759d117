// Displays results, in the search box and on the pages that list them.
/** @import {Outcome} from "./answers.js" */
import { accessStorage, createBadge, createButton, createElement, formatCount, formatError } from "./dom.js";
import { getPageURL } from "./navigation.js";
import { splitSearchWords, stemWord, stopWords } from "./search/analysis.js";
import { filterPattern } from "./search/query.js";

/**
 * @typedef {object} Note
 * @property {string} text
 * @property {{path: string, href: string}} [meant] The field that the reader probably meant.
 * @property {{text: string, href: string}} [link]
 * @property {boolean} [shownOnPage] Set if the result's page says the same, so the note is not repeated there.
 *
 * @typedef {{count: number, isLowerBound: boolean, load: () => Promise<Result[]>}} Others The other occurrences of a definition.
 *
 * @typedef {object} Result
 * @property {string} href
 * @property {string[]} title The kind, then each name of the path.
 * @property {string} where
 * @property {string} [type]
 * @property {string} [summary]
 * @property {string} [state]
 * @property {boolean} [guess]
 * @property {Note[]} [notes]
 * @property {Others} [others]
 * @property {boolean} [hasSuccessors] Set if a higher limit may give more results, although the search did not reach its limit.
 */

/** The number of other occurrences that one click adds to a list. */
export const othersPageSize = 200;
/** The milliseconds after which a query that is still running says so. */
export const progressDelay = 250;
export const progressText = "Searching…";

/** Returns a pattern that matches the words of a query. @param {string} query */
export function createHighlightPattern(query) {
  const words = splitSearchWords(query.slice(0, 400).replace(filterPattern, " "));
  const contentWords = words.filter((word) => !stopWords.has(word) && (word.length > 1 || word > "\u3040"));
  // Terms have only letters and digits, so they need no escaping.
  const terms = contentWords.flatMap((word) => [word, stemWord(word)]).sort((a, b) => b.length - a.length);
  return terms.length > 0 ? new RegExp(`((?:${terms.join("|")})+)`, "iu") : undefined;
}

/** @type {(text: string, pattern?: RegExp) => (Node | string)[]} */
export function highlightText(text, pattern) {
  return pattern ? text.split(pattern).map((part, i) => (i % 2 ? createElement("mark", { class: "match" }, part) : part)) : [text];
}

/** Returns the class that colors a type: the first letter of its innermost part, or o for a named type. @param {string} type */
export function getTypeFamily(type) {
  const inner = type.replace(/^(\[\]|map\[string\]|\()+/, "");
  return /^[a-z]|^Quantity$/.test(inner) ? inner[0].toLowerCase() : "o";
}

/** @type {(result: Result, pattern?: RegExp) => HTMLAnchorElement} */
export function createResultLink(result, pattern) {
  const { href, title, where, type, summary, state, notes = [] } = result;
  const ancestors = title.slice(0, -1).flatMap((name) => [...highlightText(`${name}.`, pattern), createElement("wbr")]);
  const link = createElement(
    "a",
    { href, class: "result" },
    createElement("span", { class: "path" }, ...ancestors, createElement("b", {}, ...highlightText(title[title.length - 1], pattern))),
    " ",
    type && createElement("code", { class: getTypeFamily(type) }, type),
    " ",
    state && createBadge(state),
    " ",
    createElement("small", {}, where),
    ...notes.map(({ text, meant }) => createElement("span", { class: "remark" }, meant ? `${text} Did you mean ${meant.path}?` : text)),
    summary && createElement("span", { class: "summary" }, ...highlightText(summary, pattern)),
  );
  link.addEventListener("click", () => storeNotes(result));
  return link;
}

/** @param {Note} note */
const createNoteLink = ({ link }) => link && createElement("a", { href: link.href, class: "note-link" }, link.text);

/** Keeps a result's notes for the page that it opens. @param {Result} result */
export function storeNotes({ href, notes = [] }) {
  accessStorage("sessionStorage", "notes", JSON.stringify({ href, notes: notes.filter((note) => !note.shownOnPage) }));
}

/** Shows the notes of the result that opened this page. */
export function showStoredNotes() {
  /** @type {{href?: string, notes?: Note[]}} */
  const { href, notes = [] } = JSON.parse(accessStorage("sessionStorage", "notes") || "{}");
  if (href !== getPageURL().href) return;
  accessStorage("sessionStorage", "notes", "");
  const paragraphs = notes.map((note) =>
    createElement(
      "p",
      { class: "arrival" },
      note.text,
      note.meant && createElement("span", {}, " Did you mean ", createElement("a", { href: note.meant.href }, note.meant.path), "?"),
      note.link && " ",
      createNoteLink(note),
    ),
  );
  document.querySelector("h1")?.after(...paragraphs);
}

/** @type {(outcome: Outcome) => string} */
export function formatStatus({ results, type }) {
  if (results.length === 0) return "Nothing matches.";
  if (type === "guesses") return "These are only candidates, the likeliest first.";
  return type === "faults" ? `${formatCount(results.length, "page")} for this message.` : `${formatCount(results.length, "result")}.`;
}

/** Returns the label of the control that lists a result's other occurrences, or "" if it has none. @param {Result} result */
export function formatOthers({ others }) {
  if (!others?.count) return others?.isLowerBound ? "check for other places" : "";
  return `also in ${others.isLowerBound ? "at least " : ""}${formatCount(others.count, "place")}`;
}

/** @type {(list: HTMLElement, results: Result[]) => void} */
function appendOthers(list, results) {
  list.append(...results.slice(0, othersPageSize).map((other) => createElement("li", {}, createResultLink(other))));
  const rest = results.slice(othersPageSize);
  if (rest.length === 0) return;
  const item = createElement("li");
  const showRest = () => {
    appendOthers(list, rest);
    item.nextElementSibling?.querySelector("a")?.focus();
    item.remove();
  };
  item.append(createButton(`Show more of the other ${formatCount(rest.length, "place")}`, showRest));
  list.append(item);
}

/** @type {(result: Result, pattern?: RegExp) => HTMLLIElement} */
function createListItem(result, pattern) {
  const item = createElement("li", {}, createResultLink(result, pattern), ...(result.notes ?? []).map(createNoteLink));
  const { others } = result;
  if (!others || !formatOthers(result)) return item;
  const [summary, list] = [createElement("summary", {}, formatOthers(result)), createElement("ul")];
  const details = createElement("details", {}, summary, list);
  details.addEventListener("toggle", async () => {
    if (!details.open || list.querySelector("a")) return;
    try {
      const loaded = await others.load();
      summary.textContent = loaded.length > 0 ? `also in ${formatCount(loaded.length, "place")}` : "in no other place";
      list.replaceChildren();
      appendOthers(list, loaded);
    } catch (error) {
      list.replaceChildren(createElement("li", {}, formatError(error)));
    }
  });
  item.append(details);
  return item;
}

let latestCall = 0;

/**
 * Fills the page's #results and #status. Returns undefined, and changes nothing, if a later call has started.
 * @param {string} query
 * @param {() => Promise<Outcome & {status?: string}>} findResults
 * @returns {Promise<Outcome & {status?: string, hasFailed?: boolean} | undefined>}
 */
export async function listResults(query, findResults) {
  const [list, status] = ["results", "status"].map((id) => document.getElementById(id) ?? createElement("div"));
  const call = ++latestCall;
  list.setAttribute("aria-busy", "true");
  const timer = setTimeout(() => call === latestCall && status.replaceChildren(progressText), progressDelay);
  /** @type {Outcome & {status?: string, hasFailed?: boolean}} */
  const outcome = await findResults().catch((error) => ({ results: [], type: "search", status: formatError(error), hasFailed: true }));
  clearTimeout(timer);
  if (call !== latestCall) return undefined;
  const pattern = outcome.type === "search" ? createHighlightPattern(query) : undefined;
  list.replaceChildren(...outcome.results.map((result) => createListItem(result, pattern)));
  status.textContent = outcome.status ?? formatStatus(outcome);
  list.setAttribute("aria-busy", "false");
  return outcome;
}
