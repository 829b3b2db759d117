import assert from "node:assert/strict";
import { test } from "node:test";
import vectors from "../../internal/schema/testdata/moves.json" with { type: "json" };
import { describeMove, findDestination, findFormerPath, findOrigins } from "../default/js/moves.js";

for (const { lookup, kind, path, expected } of vectors.cases) {
  test(`${lookup} of ${path.join(".")} in ${kind.version} ${kind.kind}`, () => {
    if (lookup === "origins") {
      // Only Go words an origin, as "was PATH in …".
      const actualPaths = findOrigins(vectors.moves, kind, path).map((move) => move.from.join("."));
      assert.deepEqual(
        actualPaths,
        expected.map((text) => text.split(" ")[1]),
      );
      return;
    }
    const move = (lookup === "former" ? findFormerPath : findDestination)(vectors.moves, kind, path);
    const texts = move ? [describeMove(move, kind)] : [];
    assert.deepEqual(
      texts.map((text) => text.prefix + text.path + text.suffix),
      expected,
    );
  });
}
