// Bundles programs for Node from the workspaces' sources, which are TypeScript.
import { build } from "rolldown";

/**
 * Targets import files as text, to copy them into the packages that they write.
 *
 * @type {import("rolldown").Plugin}
 */
const rawFiles = {
  name: "raw-files",
  resolveId: {
    filter: { id: /\?raw$/ },
    handler(id, importer) {
      return this.resolve(id.replace(/\?raw$/, ""), importer);
    },
  },
};

/**
 * The output is CommonJS, which Node loads faster than ES modules.
 *
 * @param {Record<string, string>} input each program's source by its name in `dist/`
 * @param {(string | RegExp)[]} external packages that stay outside
 * @param {import("rolldown").OutputOptions} [output]
 */
export function bundle(input, external, output) {
  return build({
    input,
    external,
    platform: "node",
    transform: { target: "node20" },
    // jsonc-parser's main file is UMD, whose imports no bundler can follow.
    resolve: { alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" } },
    plugins: [rawFiles],
    moduleTypes: { ".go": "text", ".mod": "text", ".sum": "text", ".py": "text" },
    // js-yaml only writes YAML, but does not say that loading it has no effect.
    treeshake: { moduleSideEffects: [{ test: /js-yaml/, sideEffects: false }] },
    checks: { ineffectiveDynamicImport: false },
    output: {
      dir: "dist",
      format: "cjs",
      strict: true,
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name]-[hash].cjs",
      minify: { compress: false, mangle: false },
      ...output,
    },
  });
}
