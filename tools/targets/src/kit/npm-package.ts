import { jsonFile, type OutputFile } from "@kindsmith/core/output/output-file";
import type { PackagePlan } from "./target.js";

/**
 * The manifest fields that expose every module under `dist/` by its path, with `index` as the
 * root, under `nodenext`, `bundler` and `node10`. A path that starts with `_` is private.
 *
 * @param esm whether each module has an `.mjs` and a `.d.mts` beside its CommonJS files
 * @param hidden patterns of more private paths
 */
export function entryPoints(esm: boolean, hidden: string[] = []): object {
  const conditions = (path: string) => ({
    ...(esm ? { import: { types: `./dist/${path}.d.mts`, default: `./dist/${path}.mjs` } } : {}),
    default: { types: `./dist/${path}.d.ts`, default: `./dist/${path}.js` },
  });
  return {
    type: "commonjs",
    sideEffects: false,
    main: "./dist/index.js",
    types: "./dist/index.d.ts",
    exports: {
      ".": conditions("index"),
      "./package.json": "./package.json",
      ...Object.fromEntries(["./_*", ...hidden].map((pattern) => [pattern, null])),
      "./*": conditions("*"),
    },
    typesVersions: {
      "*": { "package.json": ["package.json"], "dist/*": ["dist/*"], "*": ["dist/*.d.ts"] },
    },
    files: ["dist", "CHANGELOG.md"],
  };
}

export function packageJson(plan: PackagePlan, description: string, fields: object): OutputFile {
  return jsonFile("package.json", {
    name: plan.name,
    version: plan.version,
    description,
    ...fields,
  });
}
