import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeManifests } from "../inputs.mjs";
import { bin, corpus, node, remove, write } from "../measure.mjs";

const RUNS = 3;
const MANIFESTS_PER_COPY = 1000;

/** The corpus's CRDs under `copies` different groups, an edited set of them, and objects for them. */
function writeInputs(copies) {
  remove("");
  const folder = join(corpus, "crds");
  const groups = new Set();
  for (const name of readdirSync(folder, { recursive: true }).filter((path) =>
    /\.(ya?ml|json)$/.test(path),
  )) {
    const original = readFileSync(join(folder, name), "utf8");
    for (const [, group] of original.matchAll(/^ {2}group: ["']?([\w.-]+)/gm)) groups.add(group);
    for (let copy = 0; copy < copies; copy++) {
      const text = original.replace(/^ {2}group: ["']?/gm, `$&copy${copy}.`);
      write(`old/${copy}/${name}`, text);
      write(`new/${copy}/${name}`, text.replaceAll("format: int32", "format: int64"));
    }
  }
  writeManifests("manifests", "custom", copies * MANIFESTS_PER_COPY, (object, n) => ({
    ...object,
    apiVersion: groups.has(object.apiVersion.split("/")[0])
      ? `copy${Math.floor(n / MANIFESTS_PER_COPY)}.${object.apiVersion}`
      : object.apiVersion,
  }));
}

const COMMANDS = {
  generate: ["old", "--target", "models,pulumi", "--out", "out"],
  validate: ["manifests", "--crd", "old", "--kubernetes", "1.34"],
  diff: ["old", "new"],
};

export function* rows() {
  const [once, tenfold] = [1, 10].map((copies) => {
    writeInputs(copies);
    return Object.entries(COMMANDS).map(([name, args]) =>
      Array.from({ length: RUNS }, () => {
        remove("out");
        return node([bin, name, ...args]);
      }),
    );
  });
  assert(tenfold[2][0].stdout.length > once[2][0].stdout.length);
  for (const [n, name] of Object.keys(COMMANDS).entries()) {
    const [ours, theirs] = [tenfold[n], once[n]].map((runs) => runs.map(({ ms }) => ms / 1000));
    yield {
      work: `\`${name}\` on ten times the corpus`,
      unit: "s",
      ours,
      peer: "on the corpus once",
      theirs,
    };
    const peak = Math.max(...tenfold[n].map(({ megabytes }) => megabytes));
    yield { work: "Its peak memory", unit: "MB", ours: [peak] };
  }
}
