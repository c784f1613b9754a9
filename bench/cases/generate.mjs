import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { bin, corpus, node, remove, root, sample, work } from "../measure.mjs";

export function* rows() {
  const crds = join(corpus, "crds/prometheus-operator");
  const files = readdirSync(crds).map((name) => join(crds, name));
  const peer = join(root, "bench/node_modules/@kubernetes-models/crd-generate/bin/crd-generate.js");
  const generating = (args) => () => {
    remove("out");
    const { ms } = node(args);
    assert(
      readdirSync(join(work, "out"), { recursive: true }).some((path) =>
        path.includes("monitoring.coreos.com"),
      ),
    );
    return ms;
  };
  const generate = sample(5, {
    ours: generating([bin, "generate", crds, "--out", "out"]),
    theirs: generating([peer, "--output", "out", "--input", ...files]),
  });
  yield {
    work: "Generate models for the prometheus-operator CRDs",
    unit: "ms",
    ...generate,
    peer: "crd-generate",
  };
}
