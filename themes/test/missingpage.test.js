import assert from "node:assert/strict";
import { test } from "node:test";
import { findNearestPages } from "../default/js/missingpage.js";
import { catalog, store } from "./samplestore.js";

const widget = "widgets.example.com/v1/Widget";

// Each expected line is "[?]page path[: notes]", with "?" for a guess.
const cases = {
  "Widgets.Example.com/V1/widget/SPEC.ports[0].number": [`${widget}/spec.ports.number.html`],
  [`${widget}/spec.values.a.b.html`]: [`${widget}/spec.values.html`],
  "V1/Pod/spec": ["core/v1/Pod/spec.html"],
  "widgets.example.com/v7/Widget.html": [`${widget}.html: This site has no version v7 of Widget.`],
  "widget.example.com/v1/Widget.html": [`?${widget}.html: Widget is in the group widgets.example.com, not in widget.example.com.`],
  "widgets.example.com/v1/Wdiget.html": [`?${widget}.html: This site has no kind “Wdiget”.`],
  [`${widget}/spec.replcas.html`]: [`?${widget}/spec.replicas.html: There is no field “replcas”.`],
  [`${widget}/spec.class.html`]: [`${widget}/spec.html: “class”: was in v1beta1; moved to spec.classRef.name in v1 (inferred).`],
  [`${widget}/spec.zone.html`]: [`${widget}/spec.html: “zone”: was in v1beta1; has no counterpart in v1.`],
  "Widget.spec.class": [
    "widgets.example.com/v1beta1/Widget/spec.class.html: Was in v1beta1; moved to spec.classRef.name in v1 (inferred).",
  ],
  "KEY-master.io/": ["key-master.io/index.html"],
  "key-mastr.io/index.html": ["?key-master.io/index.html"],
  "key-master.io/v1/Gizmo.html": ["?key-master.io/index.html"],
  "-/projects/widgts/deprecations.html": ["?-/projects/widgets/index.html"],
  "-/project/widgets/changes/3.0.html": ["?-/projects/widgets/changes/v3.0.html", "?-/projects/widgets/index.html"],
  "-/projects/other/index.html": ["cloud", "kubernetes", "pki", "widgets"].map((name) => `?-/projects/${name}/index.html`),
  kuberentes: ["?-/projects/kubernetes/index.html"],
  "-/schemas/widgets.example.com/widget_v1.json": [`?${widget}.html`],
  "-/assets/missing.js": [],
  "guide/widget.html": [],
};

for (const [pagePath, expected] of Object.entries(cases)) {
  test(pagePath, async () => {
    const results = await findNearestPages(catalog, store, pagePath);
    const format = ({ guess, href, notes = [] }) => [(guess ? "?" : "") + href, ...notes.map((note) => note.text)].join(": ");
    assert.deepEqual(results.map(format), expected);
  });
}

for (const [releaseNames, expected] of [
  [["v1.0.0"], ["-/projects/widgets/index.html"]],
  [
    ["v1.0.0", "v2.0.0"],
    ["-/projects/widgets/changes/v1.0.0.html", "-/projects/widgets/index.html"],
  ],
]) {
  test(`suggests only the pages that a project of ${releaseNames.length} releases has`, async () => {
    const catalog = { kinds: [], projects: [{ name: "widgets", releases: releaseNames.map((name) => ({ name })) }] };
    const results = await findNearestPages(catalog, undefined, "-/projects/widgets/changes/1.0.0.html");
    assert.deepEqual(
      results.map(({ href }) => href),
      expected,
    );
  });
}
