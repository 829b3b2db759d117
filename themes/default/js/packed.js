// Displays the field pages of a packed site, from the packs that internal/render/packed writes.

import { inflateText, LoadError, loadScript } from "./catalog.js";
import { applyStoredColorScheme } from "./colorscheme.js";
import { accessStorage, createElement } from "./dom.js";
import { getFieldPagePath, getPageURL, getViewerURL, needsViewer } from "./navigation.js";
import { root } from "./sitepath.js";

/** @typedef {{firstNames?: string[], pages?: string}} PackFile An index of packs, or a pack. */

const bundleURL = document.currentScript instanceof SVGElement ? document.currentScript.getAttribute("href") : null;

/**
 * Returns a field page's HTML, or undefined if its kind has no such page.
 * @param {string} pagePath
 * @param {string} query Appended to each request, because hosts cache a pack for minutes.
 */
async function loadPageHTML(pagePath, query) {
  const slash = pagePath.lastIndexOf("/");
  const [packPath, name] = [`-/packs/${pagePath.slice(0, slash)}`, pagePath.slice(slash + 1)];
  /** @type {PackFile} */
  let pack = await loadScript(`${packPath}.js${query}`);
  if (pack.firstNames) {
    const index = pack.firstNames.findLastIndex((firstName) => firstName <= name);
    pack = await loadScript(`${packPath}/${Math.max(index, 0)}.js${query}`);
  }
  // A pack is a sequence of NUL, name, NUL, page. No page contains a NUL.
  const parts = (await inflateText(pack.pages ?? "")).split("\0");
  const index = parts.indexOf(name);
  return index > 0 ? parts[index + 1] : undefined;
}

/** @type {(pagePath: string, packVersion: string) => Promise<string | undefined>} */
async function findPageHTML(pagePath, packVersion) {
  // After a deployment, a cached index may lead to a pack that has changed.
  for (const query of [`?${packVersion}`, `?${Date.now()}`]) {
    try {
      const html = await loadPageHTML(pagePath, query);
      if (html) return html;
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
    }
  }
}

/** @param {Element} element */
function waitForLoad(element) {
  return new Promise((resolve) => {
    for (const type of ["load", "error"]) element.addEventListener(type, resolve);
  });
}

/** Runs the scripts that DOMParser left inert, other than this bundle, and waits for the site's own. */
async function runScripts() {
  const { readyState } = document;
  const bundleName = bundleURL?.split("/").at(-1) ?? "";
  const loads = [];
  for (const inert of document.querySelectorAll("script")) {
    if (bundleName && inert.src.endsWith(bundleName)) continue;
    const attributes = Object.fromEntries([...inert.attributes].map(({ name, value }) => [name, value]));
    const script = createElement("script", attributes, inert.text);
    script.async = inert.hasAttribute("async");
    if (script.src && new URL(script.src).origin === location.origin) loads.push(waitForLoad(script));
    inert.replaceWith(script);
  }
  await Promise.all(loads);
  // A theme's scripts may wait for events that 404.html has already fired.
  if (readyState !== "loading") document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true }));
  if (readyState === "complete") dispatchEvent(new Event("load"));
}

/** Replaces the document's content with a page, which is displayed once it has its style sheets and scripts. @param {string} html */
async function replaceDocument(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const element of page.querySelectorAll("noscript")) element.remove(); // DOMParser treats scripting as disabled
  if (location.protocol === "file:") page.head.prepend(createElement("base", { href: getPageURL().href.split("#")[0] }));
  page.body.append(...document.querySelectorAll("body > [role=alert]")); // the preview's build error
  const { body } = page;
  const colorScheme = document.querySelector("meta[name=color-scheme]");
  if (colorScheme) page.head.append(colorScheme);
  body.style.visibility = "hidden";
  const loads = [...page.querySelectorAll("link[rel=stylesheet]")].map(waitForLoad);
  document.documentElement.replaceWith(page.documentElement);
  await Promise.all([...loads, runScripts()]);
  colorScheme?.remove();
  body.style.visibility = "";
}

/** The browser restores a scroll position, or follows a fragment, before the page's content exists. */
function restoreScrollPosition() {
  // The history may have one page twice, at different positions.
  const key = history.state?.scrollKey ?? `scroll:${performance.timeOrigin}`;
  const position = accessStorage("sessionStorage", key);
  if (position) scrollTo(0, Number(position));
  else document.getElementById(location.hash.slice(1))?.scrollIntoView();
  history.replaceState({ scrollKey: key }, "");
  addEventListener("pagehide", () => accessStorage("sessionStorage", key, String(scrollY)));
}

/** Gives the empty page the reader's color scheme, and requests the field page's assets together with its pack. */
function prepareDocument() {
  applyStoredColorScheme();
  document.querySelector("meta[name=color-scheme]")?.setAttribute("content", document.documentElement.dataset.theme ?? "light dark");
  const { sheet, themeScript } = document.body.dataset;
  for (const [as, assetPath] of Object.entries({ style: sheet, script: themeScript })) {
    if (assetPath) document.head.append(createElement("link", { rel: "preload", as, href: root + assetPath }));
  }
}

/**
 * Displays the field page at this URL, and reports whether there is one. Otherwise it reveals the content of 404.html.
 * @param {string} packVersion
 */
async function showPackedPage(packVersion) {
  const pagePath = getFieldPagePath(getPageURL());
  if (pagePath) prepareDocument();
  const html = pagePath && (await findPageHTML(pagePath, packVersion).catch(reportError));
  if (html) {
    await replaceDocument(html);
    return true;
  }
  for (const element of document.querySelectorAll("body > [hidden]")) element.removeAttribute("hidden");
  document.title = `Page not found · ${document.title}`;
  return false;
}

/** Points each link to a field page at the viewer, just before the link can be followed or copied. */
function redirectLinksToViewer() {
  for (const type of ["pointerdown", "click", "auxclick"]) {
    const redirect = (/** @type {Event} */ event) => {
      const link = event.target instanceof Element && event.target.closest("a[href]");
      if (link instanceof HTMLAnchorElement) link.href = getViewerURL(link.href);
    };
    addEventListener(type, redirect, { capture: true });
  }
}

/**
 * Calls startPage once the document holds its page: at once, unless this is the 404.html of a packed site.
 * @param {() => void} startPage
 */
export async function whenPageIsReady(startPage) {
  const packVersion = document.body.dataset.packs;
  const isPacked = packVersion !== undefined && (await showPackedPage(packVersion));
  startPage();
  if (isPacked) restoreScrollPosition();
  if (await needsViewer()) redirectLinksToViewer();
}
