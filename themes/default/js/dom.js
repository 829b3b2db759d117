/** @typedef {Node | string | false | undefined} Child */

/**
 * Creates an element. String children become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | false | undefined>} attributes
 * @param {Child[]} children
 */
export function createElement(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "string") element.setAttribute(name, value);
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string | false>} attributes
 */
export function createButton(label, action, attributes = {}) {
  const element = createElement("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Reads a storage item, after writing value if that is given. Returns "" if the browser denies access.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {string} [value]
 */
export function accessStorage(storage, key, value) {
  try {
    if (value !== undefined) window[storage].setItem(`fieldguide:${key}`, value);
    return window[storage].getItem(`fieldguide:${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function formatCount(number, noun) {
  // The first call of toLocaleString takes 20 ms, as long as the rest of a first query's code.
  return `${String(number).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function decodePercent(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // not valid percent-encoding
  }
}

/** Returns the page's query. The fragment is never sent to a server, so ?q= is moved there. */
export function getPageQuery() {
  const parameter = new URLSearchParams(location.search).get("q");
  if (parameter !== null && !location.hash) setPageQuery(parameter);
  return location.hash.startsWith("#q=") ? decodePercent(location.hash.slice(3)) : "";
}

/** @param {string} query */
export function formatQueryFragment(query) {
  return `#q=${encodeURIComponent(query.replace(/\p{Surrogate}/gu, ""))}`;
}

/** @param {string} query */
export function setPageQuery(query) {
  history.replaceState(null, "", location.pathname + (query ? formatQueryFragment(query) : ""));
}

/** Reports whether the body has one of these classes, which name the types of page. @param {string[]} types */
export const isPageType = (...types) => types.some((type) => document.body.classList.contains(type));

/** Reports whether the page was loaded by Back, Forward or a reload. */
export function isReturnVisit() {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return entry?.type === "back_forward" || entry?.type === "reload";
}

/** Creates a badge. @type {(label: string, className?: string) => HTMLElement} */
export const createBadge = (label, className = label) => createElement("mark", { class: className }, label);

/** @param {unknown} error */
export const formatError = (error) => (error instanceof Error ? error.message : String(error));
