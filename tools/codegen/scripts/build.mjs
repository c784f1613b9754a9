// Bundles the command, the library and the site builder, so that they import no other workspace, and
// adds the data that those workspaces built.
import { createHash } from "node:crypto";
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "../../../scripts/bundle.mjs";
import { distOf } from "../../../scripts/workspaces.mjs";
import manifest from "../package.json" with { type: "json" };
import { writeNotices } from "./notices.mjs";

/** @param {string} specifier */
const source = (specifier) => fileURLToPath(import.meta.resolve(`@kindsmith/${specifier}`));

rmSync("dist", { recursive: true, force: true });
const { output } = await bundle(
  {
    bin: "src/cli/bin.ts",
    index: "src/index.ts",
    target: source("targets/kit/index"),
    docusaurus: source("site/docusaurus/plugin"),
    // These run in processes or threads of their own.
    "site-server": source("site/build/serve"),
    "site-config": source("site/docusaurus/site-config"),
    "write-content": source("site/build/write-content"),
    "typedoc-worker": source("site/build/typedoc-worker"),
    "scan-worker": source("core/sources/scan-worker"),
    "group-worker": source("targets/generate/group-worker"),
    "validate-worker": source("manifests/threads/worker"),
  },
  // TypeScript is too large to bundle, and the other dependencies have no licence file for our
  // notices. openapi-typescript is bundled, so that it gets our TypeScript 5 in any project.
  [...Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`)), "typedoc"],
  {
    entryFileNames: "[name].js",
    chunkFileNames: "[name]-[hash].js",
    // Much of a short run goes to loading files. These two commands run on every save, so all that
    // each of them always needs stands in one file.
    codeSplitting: {
      groups: [
        { name: "for-validate", test: /cli[\\/]validate\.ts$/ },
        // The config's reader shares these with generate, and must not bring all of that to validate.
        {
          name: "for-config",
          test: /core[\\/].*[\\/](arguments|format-version|json-file|(package|target)-names)\.ts$/,
        },
        { name: "for-generate", test: /cli[\\/]generate\.ts$/ },
      ],
    },
  },
);

cpSync(distOf("core"), "dist", { recursive: true });
cpSync(new URL("vendor", distOf("targets")), "dist/vendor", { recursive: true });
cpSync(new URL("ui", distOf("site")), "dist/ui", { recursive: true });
copyFileSync(source("site/docusaurus/public.d"), "dist/docusaurus.d.ts");

const { default: pageInputs } = await import(`${distOf("site")}inputs.json`, {
  with: { type: "json" },
});
writeNotices("dist/THIRD-PARTY-NOTICES.txt", [
  ...output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : [])),
  ...pageInputs.map((/** @type {string} */ path) =>
    fileURLToPath(new URL(`../${path}`, distOf("site"))),
  ),
]);

// The cache is keyed by this, so that other code with the same version number never finds its entries.
const digest = createHash("sha256");
for (const entry of readdirSync("dist", { recursive: true, withFileTypes: true })) {
  if (entry.isFile())
    digest.update(entry.name).update(readFileSync(join(entry.parentPath, entry.name)));
}
writeFileSync("dist/build-id", digest.digest("hex"));
