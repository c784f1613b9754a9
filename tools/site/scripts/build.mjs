// Bundles the code and styles of the pages. The command's build bundles the builder itself.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build, transform } from "esbuild";
import manifest from "../package.json" with { type: "json" };

/** @param {string} folder */
const inFolder = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".tsx"))
    .map((name) => `${folder}/${name}`);

rmSync("dist", { recursive: true, force: true });

// The editor is served as it is, so that no site's build has to bundle it again.
const editor = await build({
  entryPoints: ["src/editor/index.ts"],
  outdir: "dist/ui/editor",
  entryNames: "editor-[hash]",
  bundle: true,
  format: "esm",
  minify: true,
  target: "es2022",
  metafile: true,
  logLevel: "warning",
});
const editorFile = basename(Object.keys(editor.metafile.outputs)[0] ?? "");

const pages = await build({
  define: { EDITOR_FILE: JSON.stringify(editorFile) },
  entryPoints: [
    ...["src/ui/pages", "src/theme", "src/site-theme"].flatMap(inFolder),
    "src/ui/limit-prefetching.ts",
    "src/ui/mend-fragment.ts",
  ],
  outdir: "dist/ui",
  outbase: "src",
  bundle: true,
  format: "esm",
  splitting: true,
  jsx: "automatic",
  target: "es2022",
  external: ["react", "@docusaurus/*", "@generated/*", "@theme/*", "@theme-init/*"],
  metafile: true,
  logLevel: "warning",
});
// Without this the site's bundler takes the files for Node's modules, whose imports are stricter.
writeFileSync("dist/ui/package.json", "{}\n");
// The command's notices name each library that has code in the pages.
const inputs = [pages, editor]
  .flatMap(({ metafile }) => Object.values(metafile.outputs))
  .flatMap((output) => Object.keys(output.inputs));
writeFileSync("dist/inputs.json", JSON.stringify(inputs));

// Our rules must not reach the other pages of a site that adds the plugin.
/** @param {string} name */
const style = (name) => readFileSync(`src/ui/styles/${name}.css`, "utf8");
const nested = ["base", "layout", "switcher", "prose", "tree", "pages", "search", "editor"].map(
  style,
);
const { code } = await transform(`${style("frame")}.kindsmith {\n${nested.join("")}}`, {
  loader: "css",
  target: manifest.browserslist.map((browser) => browser.replace(" >= ", "")),
  supported: { nesting: false },
});
writeFileSync("dist/ui/reference.css", code);
writeFileSync("dist/ui/site.css", style("site"));
