// Computes the state of a field in one release from its history.

/**
 * @typedef {{change: string, release: string, branch?: boolean, subject?: string, old?: string, new?: string}} ReleaseEvent
 * @typedef {{name: string, parent?: string}} Release
 */

export class ReleaseState {
  /**
   * @param {Release[]} releases Oldest first.
   * @param {string} name
   */
  constructor(releases, name) {
    this.name = name;
    /** The release and its ancestors, as in schema.Project.Lineage. @type {Set<string>} */
    this.lineage = new Set();
    let next = name;
    for (let index = releases.length - 1; index >= 0; index--) {
      if (releases[index].name !== next) continue;
      this.lineage.add(next);
      next = releases[index].parent ?? releases[index - 1]?.name;
    }
  }

  /** Reports whether an event leads from this release toward the newest. @param {{release: string, branch?: boolean}} event */
  isLater(event) {
    return !event.branch && !this.lineage.has(event.release);
  }

  /** Reports whether the release has the field or kind with this history. @param {ReleaseEvent[]} history */
  hasField(history) {
    const last = history.findLast(({ change, release }) => (change === "added" || change === "removed") && this.lineage.has(release));
    return last ? last.change === "added" : history[0]?.change !== "added";
  }

  /**
   * Returns the value that a subject, such as "default", had in this release: "" if it had none,
   * or undefined if the value is that of the newest release.
   * @type {(history: ReleaseEvent[], subject: string) => string | undefined}
   */
  getValue(history, subject) {
    const events = listValueChanges(history).filter((event) => event.subject === subject);
    const last = events.findLast(({ release }) => this.lineage.has(release));
    if (last?.branch) return last.new ?? "";
    const next = events.find((event) => this.isLater(event));
    return next && (next.old ?? "");
  }

  /** @type {(history: ReleaseEvent[], subject: string, newestValue: boolean) => boolean} */
  getFlag(history, subject, newestValue) {
    return (this.getValue(history, subject) ?? String(newestValue)) === "true";
  }

  /**
   * Returns how a table row or a tree row displays a field in this release.
   * @param {{history: ReleaseEvent[], type: string, required: boolean, deprecation: string}} field
   */
  describeField({ history, type, required, deprecation }) {
    return {
      exists: this.hasField(history),
      type: this.getValue(history, "type") || type,
      isRequired: this.getFlag(history, "required", required),
      isDeprecated: this.getFlag(history, "deprecated", deprecation !== ""),
    };
  }
}

/** Returns the events that change a value, with a deprecation as one of them. @type {(history: ReleaseEvent[]) => ReleaseEvent[]} */
export const listValueChanges = (history) =>
  history
    .map((event) =>
      event.change === "deprecated" ? { ...event, change: "changed", subject: "deprecated", old: "false", new: "true" } : event,
    )
    .filter((event) => event.change === "changed");
