import { addCopyButtons } from "./copy.js";
import { isPageType } from "./dom.js";
import { enhanceHeader } from "./header.js";
import { addKindFilter } from "./kindfilter.js";
import { moveRequestedArticleFirst } from "./kindpage.js";
import { getFieldPagePath, getPageURL } from "./navigation.js";
import { whenPageIsReady } from "./packed.js";
import { showStoredNotes } from "./results.js";
import { bindShortcuts, startSearchBox } from "./searchbox.js";
import { startSearchPage } from "./searchpage.js";
import { addSidebar } from "./sidebar.js";
import { loadBrowseTools, loadTools } from "./toolsloader.js";

if (isPageType("missing")) {
  document.getElementById("probes")?.remove(); // before the next probe can load this script again
  // A packed field page then gets its script and its pack together. After a failure, the next call tries again.
  if (getFieldPagePath(getPageURL())) loadBrowseTools().catch(() => {});
}

whenPageIsReady(() => {
  enhanceHeader();
  const input = document.querySelector("header input");
  if (input instanceof HTMLInputElement) {
    bindShortcuts(input);
    (isPageType("search") ? startSearchPage : startSearchBox)(input);
  }
  moveRequestedArticleFirst();
  addCopyButtons();
  addKindFilter();
  addSidebar();
  if (document.body.dataset.kind) {
    showStoredNotes();
    // The page is complete without these enhancements.
    loadBrowseTools().then(
      (tools) => tools.startKindPage(),
      () => {},
    );
  }
  if (isPageType("compare")) loadTools().then((tools) => tools.startComparePage());
  if (isPageType("go")) loadTools().then((tools) => tools.startJumpPage());
  if (isPageType("missing")) loadTools().then((tools) => tools.startMissingPage());
});
