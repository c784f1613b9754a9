import assert from "node:assert/strict";
import { bin, node, write } from "../measure.mjs";

const RUNS = 3;

/** A CRD with one object of `count` fields, whose names all start with `word`. */
function wideCrd(word, count) {
  const fields = Array.from({ length: count }, (_, index) => [word + index, { type: "string" }]);
  const spec = { type: "object", properties: Object.fromEntries(fields) };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  return JSON.stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: [{ name: "v1", served: true, storage: true, schema }],
    },
  });
}

export function* rows() {
  const [theirs, ours] = [5000, 50_000].map((count) => {
    write("old.json", wideCrd("prop", count));
    write("new.json", wideCrd("field", count));
    return Array.from({ length: RUNS }, () => {
      const { ms, stdout } = node([bin, "diff", "old.json", "new.json"]);
      assert(stdout.includes(`${count} breaking changes`));
      return ms / 1000;
    });
  });
  const work = "`diff` of an object whose 50,000 fields are all replaced";
  yield { work, unit: "s", ours, peer: "with 5,000 fields", theirs };
}
