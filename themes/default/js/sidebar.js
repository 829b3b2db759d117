// The navigation beside every page. Where it is not docked it is a popover, which the header's menu button opens.
import { createButton, createElement, formatError, isPageType } from "./dom.js";
import { loadBrowseTools } from "./toolsloader.js";

/** Returns a pane that calls fill when it is first shown, and again after a failure. @param {(pane: HTMLElement) => Promise<void>} fill */
function createPane(fill) {
  const element = createElement("div", { class: "pane" });
  let isFilled = false;
  async function load() {
    if (isFilled) return;
    isFilled = true;
    element.ariaBusy = "true";
    try {
      await fill(element);
    } catch (error) {
      isFilled = false;
      element.replaceChildren(createElement("p", { class: "aside" }, formatError(error)));
    }
    element.ariaBusy = "false";
  }
  return { element, load };
}

export function addSidebar() {
  const header = document.querySelector("body > header");
  if (!header) return;
  const panes = [createPane(async (pane) => (await loadBrowseTools()).showSiteNavigation(pane))];
  const sidebar = createElement("nav", { class: "side", id: "sidebar", popover: "auto", "aria-label": "Site" });
  const loadVisiblePane = () => panes.find(({ element }) => !element.hidden)?.load();
  if (isPageType("field")) {
    panes.unshift(createPane(async (pane) => (await loadBrowseTools()).showFieldTree(pane, pane)));
    const selectTab = (/** @type {number} */ selected) => {
      for (const [index, tab] of tabs.entries()) {
        tab.setAttribute("aria-pressed", String(index === selected));
        panes[index].element.hidden = index !== selected;
      }
    };
    const tabs = ["Fields", "Kinds"].map((label, index) =>
      createButton(label, () => {
        selectTab(index);
        loadVisiblePane();
      }),
    );
    selectTab(0);
    sidebar.append(createElement("div", { class: "tabs" }, ...tabs));
  }
  const closeButton = createButton("", () => sidebar.hidePopover(), { class: "icon close-button", "aria-label": "Close navigation" });
  sidebar.append(closeButton, ...panes.map(({ element }) => element));
  header.after(sidebar);
  header.prepend(
    createElement("button", { type: "button", class: "icon menu-button", popovertarget: sidebar.id, "aria-label": "Navigation" }),
  );
  sidebar.addEventListener("toggle", () => sidebar.matches(":popover-open") && loadVisiblePane());

  // css/sidebar.css docks the sidebar under the same conditions.
  if (isPageType("home", "search", "go", "missing")) return;
  const isWide = matchMedia("(min-width: 1060px)");
  isWide.addEventListener("change", () => {
    sidebar.togglePopover(false);
    if (isWide.matches) loadVisiblePane();
  });
  if (isWide.matches) loadVisiblePane();
}
