import { createRequire } from "node:module";
import { join } from "node:path";
import { kindIdentifier } from "@kindsmith/core/model/names/words";
import { build } from "esbuild";
import { root, scratch } from "./paths.js";
import { mustKindsmith } from "./run.js";

const require = createRequire(import.meta.url);

export const pulumi = require("@pulumi/pulumi");
export const { isSecret, record, resolved, revealed } = require("./pulumi-mocks.cjs");

/** Generates a Pulumi package. Files written to its `folder` import it as `@acme/apis`. */
export async function generatePulumi(sources, flags = []) {
  const out = scratch();
  const naming = ["--target", "pulumi", "--name", "@acme/apis", "--out", out];
  await mustKindsmith(["generate", ...sources, ...naming, ...flags]);
  const folder = join(out, "pulumi");
  const load = (subpath) =>
    createRequire(join(folder, "package.json"))(subpath ? `@acme/apis/${subpath}` : "@acme/apis");
  return { folder, load };
}

/** A TypeScript program that passes each manifest to its kind's constructor. */
export function programOf(manifests) {
  const lines = manifests.flatMap((manifest, i) => [
    `import * as m${i} from "@acme/apis/${manifest.apiVersion}";`,
    `new m${i}.${kindIdentifier(manifest.kind)}("r${i}", ${JSON.stringify(manifest)});`,
  ]);
  return lines.join("\n");
}

/** Runs examples/pulumi under mocks, and returns what it registers. */
export async function recordExample() {
  const outfile = join(scratch(), "program.cjs");
  await build({ entryPoints: [join(root, "examples/pulumi/index.ts")], format: "cjs", outfile });
  return record(pulumi, () => {
    pulumi.runtime.setAllConfig({ "project:databasePassword": "correct horse" });
    require(outfile);
  });
}
