// The combobox in the header, or in the home page's hero.
/** @import {Result} from "./results.js" */

import { answerQuery } from "./answers.js";
import { loadManifest } from "./catalog.js";
import { createElement, formatCount, formatError, formatQueryFragment } from "./dom.js";
import {
  createHighlightPattern,
  createResultLink,
  formatOthers,
  formatStatus,
  othersPageSize,
  progressDelay,
  progressText,
} from "./results.js";
import { createSampleIndex, sampleQueries } from "./search/sample.js";
import { loadIndex, searchIndex } from "./search.js";
import { root } from "./sitepath.js";

const maxResults = 8;

/** Makes / and Ctrl-K or Cmd-K focus the input. @param {HTMLInputElement} input */
export function bindShortcuts(input) {
  input.placeholder = "Search, or paste an error";
  input.autocomplete = "off";
  input.spellcheck = false;
  input.setAttribute("autocapitalize", "off");
  input.setAttribute("aria-keyshortcuts", "/ Control+K Meta+K");
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    const hasModifier = event.ctrlKey || event.metaKey;
    if (hasModifier ? event.key.toLowerCase() === "k" : event.key === "/" && !isTyping) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
}

class SearchBox {
  list = createElement("div", { role: "listbox", id: "suggestions", "aria-label": "Results", tabindex: "-1" });
  status = createElement("p", { role: "status" });
  popup = createElement("div", { class: "popup", hidden: "" }, this.list, this.status);
  optionCount = 0;
  /** The number of the latest query. Only that one may change the popup. */
  latestQuery = 0;
  isPending = false;
  /** Set by Enter while the query is pending. */
  opensFirstResult = false;
  /** Set by Escape. The popup stays closed until the next key. */
  isDismissed = false;

  /** @param {HTMLInputElement} input */
  constructor(input) {
    this.input = input;
    input.after(this.popup);
    input.setAttribute("role", "combobox");
    input.setAttribute("aria-autocomplete", "list");
    input.setAttribute("aria-controls", this.list.id);
    input.addEventListener("keydown", (event) => this.handleKey(event));
    input.addEventListener("input", () => this.runQuery());
    input.addEventListener("focus", () => this.runQuery());
    input.addEventListener("blur", () => this.dismiss());
    this.popup.addEventListener("mousedown", (event) => event.preventDefault()); // the input keeps the focus
    this.updateVisibility();
  }

  getActiveOption() {
    return /** @type {HTMLElement | null} */ (this.list.querySelector("[aria-selected=true]"));
  }

  /** @param {Element | null | undefined} option */
  activateOption(option) {
    this.getActiveOption()?.setAttribute("aria-selected", "false");
    option?.setAttribute("aria-selected", "true");
    if (option) this.input.setAttribute("aria-activedescendant", option.id);
    else this.input.removeAttribute("aria-activedescendant");
  }

  updateVisibility() {
    this.popup.hidden = this.isDismissed || !this.status.textContent;
    this.list.hidden = !this.list.firstChild;
    this.input.setAttribute("aria-expanded", String(!this.popup.hidden && !this.list.hidden));
  }

  /** @type {(text: string, isVisible?: boolean) => void} */
  showStatus(text, isVisible = true) {
    this.status.textContent = text;
    this.status.classList.toggle("quiet", !isVisible);
    this.updateVisibility();
  }

  dismiss() {
    this.isDismissed = true;
    this.opensFirstResult = false;
    this.updateVisibility();
  }

  /** @param {HTMLElement} element */
  makeOption(element) {
    return Object.assign(element, { id: `option-${this.optionCount++}`, role: "option", tabIndex: -1 });
  }

  /** @type {(result: Result, pattern?: RegExp) => HTMLElement} */
  createResultOption(result, pattern) {
    const option = this.makeOption(createResultLink(result, pattern));
    const { others } = result;
    if (!others || !formatOthers(result)) return option;
    const expander = createElement("span", { class: "also", title: "Right arrow" }, formatOthers(result));
    expander.addEventListener("click", async (event) => {
      event.preventDefault();
      event.stopPropagation();
      try {
        const loaded = await others.load();
        if (expander.isConnected) this.insertOthers(option, loaded);
        expander.remove();
      } catch (error) {
        this.showStatus(formatError(error));
      }
    });
    option.querySelector("small")?.after(" ", expander);
    return option;
  }

  /** Inserts a page of other occurrences after an option, and an option for the rest. @type {(previous: Element, others: Result[]) => void} */
  insertOthers(previous, others) {
    const options = others.slice(0, othersPageSize).map((other) => this.makeOption(createResultLink(other)));
    for (const option of options) option.classList.add("place");
    const rest = others.slice(othersPageSize);
    if (rest.length > 0) {
      const more = this.makeOption(
        createElement("div", { class: "result rest" }, `Show more of the other ${formatCount(rest.length, "place")}`),
      );
      more.addEventListener("click", () => {
        this.insertOthers(more, rest);
        this.activateOption(more.nextElementSibling);
        more.remove();
      });
      options.push(more);
    }
    previous.after(...options);
  }

  /** @param {string} text */
  async findOptions(text) {
    if (!text.trim()) return { options: [], status: "" };
    try {
      const outcome = await answerQuery(text, maxResults);
      const isSearch = outcome.type === "search";
      const pattern = isSearch ? createHighlightPattern(text) : undefined;
      const options = outcome.results.map((result) => this.createResultOption(result, pattern));
      if (!isSearch || options.length === 0) return { options, status: formatStatus(outcome) };
      const href = `${root}search.html${formatQueryFragment(text)}`;
      options.push(this.makeOption(createElement("a", { class: "result all", href }, "All results and filters")));
      return { options, status: formatStatus(outcome), isStatusHidden: true };
    } catch (error) {
      return { options: [], status: formatError(error) };
    }
  }

  async runQuery() {
    const query = ++this.latestQuery;
    [this.isPending, this.opensFirstResult, this.isDismissed] = [true, false, false];
    this.popup.setAttribute("aria-busy", "true");
    const timer = setTimeout(() => query === this.latestQuery && this.showStatus(progressText), progressDelay);
    const { options, status, isStatusHidden } = await this.findOptions(this.input.value);
    clearTimeout(timer);
    if (query !== this.latestQuery) return;
    this.isPending = false;
    this.list.replaceChildren(...options);
    this.activateOption(options[0]);
    this.showStatus(status, !isStatusHidden);
    this.popup.setAttribute("aria-busy", "false");
    if (this.opensFirstResult) options[0]?.click();
  }

  /** @param {number} offset */
  moveSelection(offset) {
    if (this.isDismissed) {
      this.isDismissed = false;
      this.updateVisibility();
      return;
    }
    const options = [...this.list.children];
    const position = options.findIndex((other) => other.ariaSelected === "true");
    const option = options.at((position + offset) % options.length);
    this.activateOption(option);
    option?.scrollIntoView({ block: "nearest" });
  }

  /** Enter never opens a result that is hidden or belongs to an earlier query. With none to open, it runs the query again. */
  handleEnter() {
    const option = this.getActiveOption();
    if (this.isDismissed) this.runQuery();
    else if (this.isPending) this.opensFirstResult = true;
    else if (option) option.click();
    else this.runQuery();
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const { input } = this;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowDown: () => this.moveSelection(1),
      ArrowUp: () => this.moveSelection(-1),
      Enter: () => this.handleEnter(),
      Escape: () => (this.isDismissed || !input.value ? input.blur() : this.dismiss()),
    };
    if (event.isComposing) return;
    if (event.key === "ArrowRight" && input.selectionStart === input.value.length && !this.popup.hidden) {
      /** @type {HTMLElement | null | undefined} */ (this.getActiveOption()?.querySelector(".also"))?.click();
    } else if (Object.hasOwn(actions, event.key)) {
      event.preventDefault();
      actions[event.key]();
    }
  }
}

/**
 * Searches a sample and lays out its results, hidden, so that the first query does not wait for code, styles and fonts.
 * @param {SearchBox} box
 */
async function warmUp(box) {
  const popup = createElement("div", { class: "popup" });
  for (const text of sampleQueries) {
    const results = await searchIndex(createSampleIndex(), text, maxResults);
    popup.append(...results.map((result) => box.createResultOption(result, createHighlightPattern(text))));
  }
  const hidden = createElement("div", { class: "quiet", inert: "" }, popup);
  box.popup.after(hidden);
  popup.getBoundingClientRect();
  hidden.remove();
}

/** @param {HTMLInputElement} input */
export function startSearchBox(input) {
  const box = new SearchBox(input);
  // The reader may have typed before this script loaded.
  if (document.activeElement === input) box.runQuery();
  // This saves the first query two round trips. If it fails, that query tries again and reports the error.
  loadManifest()
    .then(loadIndex)
    .then(() => warmUp(box))
    .catch(() => {});
}
