// The release picker. It adapts a page's notice, banners and table to the release that the reader runs.
/** @import {Field, Project} from "./types.js" */

import { getArticlePath } from "./currentkind.js";
import { accessStorage, createBadge, createElement, isPageType } from "./dom.js";
import { findField } from "./fieldpath.js";
import { ReleaseState } from "./releasestate.js";
import { getTypeFamily } from "./results.js";

/** @typedef {{rootField: Field, metadata: Record<string, any>}} KindData */

/** Returns the type and badges of a field in a release. @type {(field: Field, release: ReleaseState) => {state: string, elements: HTMLElement[]}} */
export function renderFieldInRelease(field, release) {
  const { exists, type, isRequired, isDeprecated } = release.describeField(field);
  const elements = [createElement("code", { class: getTypeFamily(type) }, type)];
  if (!exists) return { state: "absent", elements: [...elements, createBadge(`not in ${release.name}`, "absent")] };
  if (isRequired) elements.push(createElement("mark", {}, "required"));
  if (isDeprecated) elements.push(createBadge("deprecated"));
  return { state: isDeprecated ? "deprecated" : "", elements };
}

/** Replaces a row's default or allowed values. @type {(cell: Element, keyword: string, label: string, json?: string) => void} */
function replaceRowValues(cell, keyword, label, json) {
  if (json === undefined) return;
  cell.querySelector(`.${keyword}`)?.remove();
  if (!json) return;
  const values = keyword === "enum" ? JSON.parse(json).map((/** @type {unknown} */ value) => JSON.stringify(value)) : [json];
  const codes = values.flatMap((/** @type {string} */ value) => [
    " ",
    createElement("code", {}, value.replace(/^"([a-z][\w.-]*)"$/i, "$1")),
  ]);
  cell.append(" ", createElement("small", { class: keyword }, label, ...codes));
}

/** @type {(row: HTMLTableRowElement, field: Field, release: ReleaseState) => void} */
function adaptRow(row, field, release) {
  const [, typeCell, summaryCell] = row.cells;
  if (!typeCell || !summaryCell) return; // a custom row.html
  const { state, elements } = renderFieldInRelease(field, release);
  const otherBadges = typeCell.querySelectorAll("mark[class]:not(.deprecated, .removed), mark.migration");
  row.className = state;
  typeCell.replaceChildren(...[...elements, ...(state === "absent" ? [] : otherBadges)].flatMap((element) => [element, " "]));
  replaceRowValues(summaryCell, "default", "Default", release.getValue(field.history, "default"));
  replaceRowValues(summaryCell, "enum", "Allowed", release.getValue(field.history, "enum"));
}

/** @type {(fieldPath: Field[], kind: KindData, release: ReleaseState) => Record<string, boolean>} */
function getStatus(fieldPath, { rootField, metadata }, release) {
  const field = fieldPath[fieldPath.length - 1];
  const isVersionDeprecated = release.getFlag(rootField.history, "deprecated", Boolean(metadata.deprecation));
  return {
    exists: release.hasField(field.history),
    wasRemoved: field.history.some((event) => event.change === "removed" && release.lineage.has(event.release)),
    isServed: release.getFlag(rootField.history, "served", !metadata.unserved),
    isDeprecated: field === rootField ? isVersionDeprecated : release.describeField(field).isDeprecated,
    isAncestorDeprecated: fieldPath.slice(1, -1).some((ancestor) => release.describeField(ancestor).isDeprecated),
    isVersionDeprecated,
  };
}

/** Hides the banners that do not hold in the release. @type {(banners: HTMLElement[], fieldPath: Field[], status: Record<string, boolean>) => void} */
function adaptBanners(banners, fieldPath, status) {
  // Of two inherited banners, the ancestor's comes before the version's.
  const ancestorBanner =
    fieldPath.slice(1, -1).some((field) => field.deprecation) && banners.find(({ dataset }) => dataset.banner === "inherited");
  for (const banner of banners) {
    /** @type {Record<string, boolean>} */
    const holds = {
      removed: !status.exists && status.wasRemoved,
      unserved: status.exists && !status.isServed,
      deprecated: status.exists && status.isDeprecated,
      inherited: status.exists && (banner === ancestorBanner ? status.isAncestorDeprecated : status.isVersionDeprecated),
    };
    banner.hidden = !holds[banner.dataset.banner ?? ""];
  }
}

/** @type {(article: Element, status: Record<string, boolean>, release: ReleaseState) => (Node | string)[]} */
function renderNotice(article, status, release) {
  const subject = isPageType("kind") ? "version" : "field";
  if (!status.exists) return [createElement("b", {}, `This ${subject} does not exist in ${release.name}.`)];
  const laterEvents = /** @type {HTMLElement[]} */ ([...article.querySelectorAll(".history > li")])
    .filter(({ dataset }) => release.isLater({ release: dataset.release ?? "", branch: "branch" in dataset }))
    .reverse();
  let text = `This ${subject} exists in ${release.name}`;
  if (!status.isServed) text = `${release.name} defines this ${subject}, but does not serve ${subject === "field" ? "its version" : "it"}`;
  else if (status.isDeprecated) text += ", and is deprecated there";
  else if (status.isAncestorDeprecated) text += ", under a deprecated field";
  else if (status.isVersionDeprecated) text += ", in a deprecated version";
  else if (laterEvents.length === 0) text += ", as described here";
  if (laterEvents.length === 0) return [`${text}.`];
  return [`${text}. Since then:`, createElement("ul", { class: "since-then" }, ...laterEvents.map((event) => event.cloneNode(true)))];
}

/** Returns a function that displays an article as of a release, or as built. @type {(article: Element, kind: KindData) => (release?: ReleaseState) => void} */
function createArticleAdapter(article, kind) {
  const fieldPath = findField(kind.rootField, getArticlePath(article));
  if (!fieldPath) return () => {}; // the page is older than the catalog
  const notice = createElement("div", { class: "arrival release-notice", role: "status", hidden: "" });
  article.querySelector("h1")?.after(notice);
  const banners = /** @type {HTMLElement[]} */ ([...article.querySelectorAll("[data-banner]")]);
  const tableBody = isPageType("field") ? article.querySelector(".fields tbody") : null;
  const originalRows = [...(tableBody?.children ?? [])];
  return (release) => {
    notice.hidden = !release;
    tableBody?.replaceChildren(...originalRows.map((row) => row.cloneNode(true)));
    for (const banner of banners) banner.hidden = false;
    if (!release) return;
    const status = getStatus(fieldPath, kind, release);
    notice.replaceChildren(...renderNotice(article, status, release));
    adaptBanners(banners, fieldPath, status);
    const children = new Map(fieldPath[fieldPath.length - 1].children.map((child) => [child.name, child]));
    for (const row of tableBody?.querySelectorAll("tr") ?? []) {
      const child = children.get(row.querySelector("a")?.textContent ?? "");
      if (child) adaptRow(row, child, release);
    }
  };
}

/** @param {Project} project */
const getStorageKey = (project) => `release:${project.name}`;

/** Returns the release that the reader picked for a project, if any. @param {Project | undefined} project */
export function getPickedRelease(project) {
  const releases = project?.releases ?? [];
  const name = project && accessStorage("localStorage", getStorageKey(project));
  return name && releases.length > 1 && releases.some((release) => release.name === name) ? new ReleaseState(releases, name) : undefined;
}

/**
 * Adds the picker if the project has several releases. It dispatches "releasechange" on the document.
 * @param {Project} project
 * @param {() => Promise<KindData>} loadKindData Called once a release is picked.
 */
export function addReleasePicker(project, loadKindData) {
  const releases = project.releases ?? [];
  if (releases.length < 2) return;
  const select = createElement(
    "select",
    { "aria-label": "The release you run", autocomplete: "off" },
    createElement("option", { value: "" }, "Your release…"),
    ...releases.toReversed().map(({ name }) => createElement("option", { value: name }, name)),
  );
  document.querySelector(".tools")?.prepend(select);
  /** @type {((release?: ReleaseState) => void)[] | undefined} */
  let adapters;
  let displayedName = "";
  async function displayRelease() {
    if (select.value === displayedName) return;
    displayedName = select.value;
    const kind = await loadKindData();
    adapters ??= [...document.querySelectorAll("article")].map((article) => createArticleAdapter(article, kind));
    const release = select.value ? new ReleaseState(releases, select.value) : undefined;
    select.classList.toggle("picked", Boolean(release));
    for (const adapt of adapters) adapt(release);
    document.dispatchEvent(new CustomEvent("releasechange", { detail: release }));
  }
  function displayStoredRelease() {
    select.value = getPickedRelease(project)?.name ?? "";
    displayRelease();
  }
  select.addEventListener("change", () => {
    accessStorage("localStorage", getStorageKey(project), select.value);
    displayRelease();
  });
  // The choice may have changed in another tab, or while this page was in the back/forward cache.
  for (const type of ["storage", "pageshow"]) addEventListener(type, displayStoredRelease);
  displayStoredRelease();
}
