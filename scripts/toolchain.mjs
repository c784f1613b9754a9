// Installs what toolchain/ lists, and links those packages and their commands into node_modules.
// npm runs this after each change to node_modules. The toolchain is no workspace, because an install
// from a git URL first installs all that the workspaces depend on, and it needs none of this.
import { execSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../toolchain/package.json" with { type: "json" };
import { installedOnce } from "./installed-once.mjs";

// npm sets this while it prepares a git dependency.
if (process.env._PACOTE_NO_PREPARE_) process.exit();

// npm hands the repository's legacy-peer-deps on, which would leave TypeDoc without its TypeScript.
const INSTALL = "npm ci --prefix . --no-audit --no-fund --legacy-peer-deps=false";

// Inside the repository, npm would take these packages' own dependencies for strays and remove them.
const folder = installedOnce(
  "toolchain",
  [fs.readFileSync("toolchain/package-lock.json"), Buffer.from(INSTALL)],
  (cwd) => {
    fs.cpSync("toolchain", cwd, { recursive: true });
    execSync(INSTALL, { cwd, stdio: "inherit" });
  },
);
const modules = join(folder, "node_modules");

for (const name of Object.keys(manifest.devDependencies)) link(name);
for (const name of fs.readdirSync(join(modules, ".bin"))) {
  const command = join("node_modules/.bin", name);
  // A command that the workspaces have too, such as tsc, stays theirs.
  const isTheirs = fs.existsSync(command) && fs.realpathSync(command).startsWith(process.cwd());
  if (!isTheirs) link(join(".bin", name));
}

/** @param {string} name */
function link(name) {
  const path = join("node_modules", name);
  fs.mkdirSync(dirname(path), { recursive: true });
  // This fails for a folder: if a workspace depends on the package too, list it in the root instead.
  fs.rmSync(path, { force: true });
  fs.symlinkSync(join(modules, name), path, "junction");
}
