// go.html and 404.html: they open the page if there is one certain answer, and otherwise list the candidates.
/** @import {Catalog} from "./types.js" */
/** @import {Outcome} from "./answers.js" */
/** @import {Result} from "./results.js" */
import { findReferenceResults } from "./answerresults.js";
import { LoadError, withCatalog } from "./catalog.js";
import { createElement, decodePercent, getPageQuery, setPageQuery } from "./dom.js";
import { answerErrorMessage } from "./erroroutcome.js";
import { normalizeName } from "./fuzzy.js";
import { findNearestPages } from "./missingpage.js";
import { getPageURL, navigateTo } from "./navigation.js";
import { parseReference } from "./references.js";
import { listResults, storeNotes } from "./results.js";
import { search } from "./search.js";
import { root } from "./sitepath.js";
import { createStore } from "./store.js";

export { answerErrorQuery } from "./erroroutcome.js";

const maxSearchResults = 10;
const maxReferenceLength = 4000;

/** @type {(outcome: Outcome | undefined, options: {replace: boolean}) => void} */
function openIfCertain(outcome, options) {
  if (outcome?.results.length !== 1 || !["faults", "reference"].includes(outcome.type)) return;
  const [result] = outcome.results;
  storeNotes(result);
  if (result.href !== getPageURL().href) navigateTo(result.href, options);
}

/** @type {(results: Result[]) => Outcome} */
const createReferenceOutcome = (results) => ({ results, type: results.some((result) => result.guess) ? "guesses" : "reference" });

/** @type {(catalog: Catalog, text: string) => Promise<Outcome & {status?: string}>} */
async function answerJumpText(catalog, text) {
  if (!text) return { results: [], type: "search", status: "" };
  const isOneWord = text.length < maxReferenceLength && !/\s/.test(text.replace(/\[[^\][]*\]/g, ""));
  const outcome = isOneWord
    ? createReferenceOutcome(await findReferenceResults(createStore(catalog), parseReference(text)))
    : await answerErrorMessage(catalog, text);
  if (outcome.results.length > 0) return outcome;
  const results = isOneWord ? await search(catalog, text, maxSearchResults) : [];
  const status =
    results.length > 0 ? "That is not a kind on this site. These are search results." : "This names no kind or field of this site.";
  return { results, type: "search", status };
}

export function startJumpPage() {
  const textarea = document.querySelector("textarea") ?? createElement("textarea");
  const showResults = () => listResults(textarea.value, () => withCatalog((catalog) => answerJumpText(catalog, textarea.value.trim())));

  // Back restores the text from the URL. The state marks it as entered here, so that Back does not open its page again.
  function saveText() {
    setPageQuery(textarea.value);
    history.replaceState({ isEntered: true }, "");
  }
  async function loadText() {
    textarea.value = getPageQuery();
    const outcome = await showResults();
    if (!history.state?.isEntered) openIfCertain(outcome, { replace: true });
  }
  textarea.addEventListener("input", async (event) => {
    // A partly typed reference can happen to name a field.
    const isKeystroke = event instanceof InputEvent && event.inputType !== "insertFromPaste" && (event.data ?? "").length < 2;
    if (!isKeystroke) saveText();
    const outcome = await showResults();
    if (!isKeystroke) openIfCertain(outcome, { replace: false });
  });
  textarea.addEventListener("change", saveText); // not on each keystroke: browsers limit the rate of replaceState
  addEventListener("hashchange", loadText);
  textarea.focus();
  loadText();
}

/** Returns the guide pages that resemble a missing one, or the fields named exactly as the end of pagePath. @type {(catalog: Catalog, pagePath: string) => Promise<Result[]>} */
async function searchForPage(catalog, pagePath) {
  const name = pagePath.replace(/(\/index)?(\.html?)?\/*$/i, "").replace(/^.*[/.]/, "");
  if (!name || pagePath.startsWith("-/")) return [];
  const results = await search(catalog, name, maxSearchResults);
  if (pagePath.startsWith("guide/")) return results.filter(({ href }) => href.startsWith(`${root}guide/`));
  return results.filter(({ title }) => normalizeName(title.at(-1) ?? "") === normalizeName(name));
}

/** @type {(catalog: Catalog, pagePath: string) => Promise<Outcome & {status: string}>} */
async function answerMissingPage(catalog, pagePath) {
  const nearest = await findNearestPages(catalog, createStore(catalog), pagePath);
  // The catalog has this very page, so the request for its pack failed.
  if (nearest[0]?.href === root + pagePath) throw new LoadError();
  /** @type {Outcome} */
  const outcome =
    nearest.length > 0 ? createReferenceOutcome(nearest) : { results: await searchForPage(catalog, pagePath), type: "search" };
  return {
    ...outcome,
    status: outcome.results.length > 0 ? "These are the nearest pages." : "No page has a similar URL. Try the search above.",
  };
}

/** 404.html is served at any URL, so its links are created only after this script has found the site's root. */
export async function startMissingPage() {
  const { sheet, icon } = document.body.dataset;
  document.head.append(
    createElement("link", { rel: "stylesheet", href: root + sheet }),
    createElement("link", { rel: "icon", href: root + icon }),
  );
  document.querySelector("header a")?.setAttribute("href", `${root}index.html`);
  const pagePath = decodePercent(getPageURL().pathname.slice(new URL(root).pathname.length));
  if (pagePath === "404.html") return;
  openIfCertain(await listResults("", () => withCatalog((catalog) => answerMissingPage(catalog, pagePath))), { replace: true });
}
