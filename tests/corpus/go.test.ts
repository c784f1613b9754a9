import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadApi } from "@kindsmith/codegen";
import { expect, test } from "vitest";
import { addRoundTrip, go, gofmtComplaints, roundTrip } from "../support/go.js";
import { corpus, describeWithCorpus } from "../support/paths.js";
import { generateTarget } from "../support/run.js";
import { withoutDroppedNulls } from "../support/static-types.js";

/** ObjectMeta drops these maps when they are empty, in our structs as in the server. */
function asStored(object) {
  const kept = Object.entries(object.metadata).filter(
    ([key, value]) => !["labels", "annotations"].includes(key) || Object.keys(value).length > 0,
  );
  return { ...object, metadata: Object.fromEntries(kept) };
}

describeWithCorpus("the corpus CRDs in Go", () => {
  test("are formatted and vet, and all that the server accepted round-trips", {
    timeout: 15 * 60_000,
  }, async () => {
    const crds = join(corpus, "crds");
    const folder = await generateTarget("go", [crds]);
    expect(await gofmtComplaints(folder)).toBe("");
    await go(folder, "vet", "-gcflags=./...=-N -l -dwarf=false", "./...");

    const api = await loadApi([crds]);
    const accepted = readFileSync(join(corpus, "verdicts/custom.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter(
        ({ accepted, object }) => accepted && api.types[`${object.apiVersion}/${object.kind}`],
      );
    expect(accepted.length).toBeGreaterThan(500);
    const objects = accepted.map(({ object }) => withoutDroppedNulls(api, object));
    addRoundTrip(folder);
    const results = await roundTrip(folder, objects);
    for (const [n, { source, edit }] of accepted.entries()) {
      expect.soft(results[n], `${source}: ${edit}`).toEqual(asStored(objects[n]));
    }
  });
});
