import assert from "node:assert/strict";
import { appendFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { writeManifests } from "../inputs.mjs";
import { bin, corpus, node, remove, root, sample, work, write } from "../measure.mjs";

const COUNT = 10_000;

export function* rows() {
  writeManifests("manifests", "built-in", COUNT);
  const parser = createRequire(join(root, "packages/runtime/package.json")).resolve("js-yaml");
  const parse = write(
    "parse.cjs",
    `const { loadAll } = require(${JSON.stringify(parser)});
    const fs = require("node:fs");
    const files = fs.readdirSync("manifests", { recursive: true }).filter((name) => name.endsWith(".yaml"));
    console.log(files.reduce((sum, name) => sum + loadAll(fs.readFileSync("manifests/" + name, "utf8")).length, 0));`,
  );
  const counted = (args) => () => {
    const { ms, stdout } = node(args);
    assert.match(stdout.trimEnd().split("\n").at(-1), /\b10,?000\b/);
    return ms;
  };
  const validating = (title, times) => ({
    work: title,
    unit: "ms",
    ...sample(7, { ours: counted([bin, "validate", "manifests"]), theirs: counted([parse]) }),
    peer: "only parsing them with js-yaml",
    times,
  });
  yield validating("`validate` on 10,000 YAML manifests", 0.5);
  // The quick reader gives up at an end marker, by when it has wasted all of its work.
  for (const name of readdirSync(join(work, "manifests"), { recursive: true })) {
    if (name.endsWith(".yaml")) appendFileSync(join(work, "manifests", name), "...\n");
  }
  yield validating("The same, when every file needs the full parser");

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
    times: 10,
  };
}
