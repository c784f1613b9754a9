// Builds the site: its content first, then Docusaurus. The output changes only if both succeed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { fail, isSite, readOptions, workspace, writeMarker } from "./site-folder.mjs";

const root = resolve(workspace, "../..");
const options = readOptions({
  config: join(root, "kindsmith.config.json"),
  out: join(workspace, "build"),
  base: process.env.KINDSMITH_SITE_BASE || "/",
});
const out = resolve(options.out);
const base = `/${options.base}/`.replace(/\/+/g, "/");
if (!/^(\/[\w~-][\w.~-]*)*\/$/.test(base)) {
  fail(`the base path ${options.base} must be a path such as /reference/, with no host`);
}
if (existsSync(out) && !isSite(out) && readdirSync(out).length > 0) {
  fail(`${out} holds files that are not the site's; choose an empty folder`);
}

const name = createHash("sha256").update(relative(workspace, out)).digest("hex").slice(0, 8);
const work = join(workspace, ".cache", name);
const built = join(work, "build");
// Only the workspace's own site keeps TypeDoc's results for the next build.
if (out !== join(workspace, "build")) {
  process.on("exit", () => rmSync(work, { recursive: true, force: true }));
}

function run(script, args, env) {
  const { status } = spawnSync(process.execPath, [script, ...args], {
    stdio: "inherit",
    env: { ...process.env, ...env },
  });
  if (status !== 0) process.exit(status ?? 1);
}

await build({
  absWorkingDir: workspace,
  entryPoints: ["src/build/write-content.ts", "src/build/typedoc-worker.ts"],
  outdir: join(work, "bin"),
  outExtension: { ".js": ".mjs" },
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "node",
  logLevel: "warning",
});
const settings = { config: resolve(options.config), base, root, workspace, work };
run(join(work, "bin/write-content.mjs"), [JSON.stringify(settings)]);

const docusaurus = createRequire(import.meta.url).resolve("@docusaurus/core/bin/docusaurus.mjs");
run(docusaurus, ["build", workspace, "--out-dir", built], {
  KINDSMITH_SITE_CONTENT: join(work, "content"),
  DOCUSAURUS_GENERATED_FILES_DIR_NAME: join(work, "docusaurus"),
  // The update check would use the network.
  NO_UPDATE_NOTIFIER: "1",
  // React's markup has no space to save.
  SKIP_HTML_MINIFICATION: "true",
});

writeMarker(built, base);
rmSync(out, { recursive: true, force: true });
mkdirSync(dirname(out), { recursive: true });
try {
  renameSync(built, out);
} catch (error) {
  if (error.code !== "EXDEV") throw error;
  cpSync(built, out, { recursive: true });
}
console.error(`site: built into ${out}`);
