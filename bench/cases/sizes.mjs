import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { join } from "node:path";
import { embeddedMinors } from "@kindsmith/codegen";
import { buildSync } from "esbuild";
import { node, root, work, write } from "../measure.mjs";
import { asModule, EXPECTED, programs } from "../programs.mjs";

function bundleKilobytes(program) {
  const entryPoints = [write("entry.ts", asModule(program))];
  const options = { bundle: true, minify: true, platform: "node", format: "cjs", write: false };
  const [{ contents }] = buildSync({
    ...options,
    entryPoints,
    absWorkingDir: work,
    logLevel: "error",
  }).outputFiles;
  assert.deepEqual(JSON.parse(node([write("bundle.cjs", contents)]).stdout), EXPECTED);
  return [contents.length / 1000];
}

function unpackedMegabytes(folder) {
  const command = "npm pack --dry-run --json --ignore-scripts";
  const report = JSON.parse(execSync(command, { cwd: join(root, folder), maxBuffer: 2 ** 28 }));
  return [Object.values(report)[0].unpackedSize / 1e6];
}

export function* rows() {
  const bundle = (work, ours, peer, theirs, limit) => ({
    work,
    unit: "kB",
    ours: bundleKilobytes(ours),
    peer,
    theirs: bundleKilobytes(theirs),
    limit,
  });
  const plain = "Minified bundle that builds and encodes one Deployment";
  yield bundle(plain, programs.ours(), "kubernetes-models", programs.kubernetesModels(), 24);
  yield bundle("The same", programs.ours(), "client-node", programs.clientNode(), 24);
  yield bundle(
    "The same, with `validate`",
    programs.oursValidating(),
    "kubernetes-models",
    programs.kubernetesModelsValidating(),
  );
  for (const [name, peer, limit] of [
    ["models", "@kubernetes/client-node", 1.8],
    ["pulumi-types", "@pulumi/kubernetes", 3.6],
  ]) {
    const [ours, theirs] = [`packages/${name}`, `node_modules/${peer}`].map(unpackedMegabytes);
    yield {
      work: `Unpacked size of \`${name}\`, for each minor`,
      unit: "MB",
      ours: ours.map((megabytes) => megabytes / embeddedMinors().length),
      peer,
      theirs,
      limit,
    };
  }
}
