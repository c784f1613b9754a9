// Installs toolchain/, and links its packages and their commands into the root's node_modules.
// npm runs this after each change to node_modules. The toolchain is no workspace, because an install
// from a git URL first installs all that the workspaces depend on, and it needs none of this.
import { execSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join, relative } from "node:path";
import manifest from "../toolchain/package.json" with { type: "json" };

// npm sets this while it prepares a git dependency.
if (process.env._PACOTE_NO_PREPARE_) process.exit();

const modules = "toolchain/node_modules";
const lock = fs.readFileSync("toolchain/package-lock.json");
const installed = join(modules, ".installed");

if (!fs.existsSync(installed) || !lock.equals(fs.readFileSync(installed))) {
  execSync("npm ci --prefix . --workspaces=false --legacy-peer-deps=false --no-audit --no-fund", {
    cwd: "toolchain",
    stdio: "inherit",
  });
  fs.writeFileSync(installed, lock);
}

for (const name of Object.keys(manifest.devDependencies)) link(name);
for (const name of fs.readdirSync(join(modules, ".bin"))) {
  if (!fs.existsSync(join("node_modules/.bin", name))) link(join(".bin", name));
}

/** @param {string} name */
function link(name) {
  const path = join("node_modules", name);
  fs.mkdirSync(dirname(path), { recursive: true });
  // Only a link gives way. If a workspace depends on the package too, list it in the root instead.
  if (fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) fs.rmSync(path);
  fs.symlinkSync(relative(dirname(path), join(modules, name)), path, "junction");
}
