import assert from "node:assert/strict";
import { transformSync } from "esbuild";
import { node, sample, write } from "../measure.mjs";
import { EXPECTED, programs } from "../programs.mjs";

/** Times a fresh process from before its imports until it has done the job, so lazy work counts. */
function timer(name, { imports, body }) {
  const modules = Object.keys(imports).map((from) => `import("${from}")`);
  const patterns = Object.values(imports).map((names) => `{ ${names} }`);
  const source = `const start = performance.now();
    const [${patterns}] = await Promise.all([${modules}]);
    ${body}
    const ms = performance.now() - start;
    console.log(JSON.stringify({ ms, json }));`;
  const file = write(`${name}.mjs`, transformSync(source, { loader: "ts" }).code);
  return () => {
    const { ms, json } = JSON.parse(node([file]).stdout);
    assert.deepEqual(JSON.parse(json), EXPECTED);
    return ms;
  };
}

export function* rows() {
  const all = {
    one: programs.ours(),
    minor: programs.ours("@kindsmith/models/v1.34"),
    validating: programs.oursValidating(),
    models: programs.kubernetesModels(),
    modelsValidating: programs.kubernetesModelsValidating(),
    client: programs.clientNode(),
  };
  const ms = sample(
    41,
    Object.fromEntries(Object.entries(all).map(([name, program]) => [name, timer(name, program)])),
  );
  const row = (work, ours, peer, theirs, times) => ({
    work,
    unit: "ms",
    ours,
    peer,
    theirs,
    times,
  });
  yield row("Import, build and encode one Deployment", ms.one, "kubernetes-models", ms.models, 8);
  yield row("The same, importing all of a minor", ms.minor, "client-node", ms.client);
  yield row(
    "Import, then validate one Deployment",
    ms.validating,
    "kubernetes-models",
    ms.modelsValidating,
  );
}
