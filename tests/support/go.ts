import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { filesUnder } from "./files.js";
import { root, writeFiles } from "./paths.js";
import { mustRun, run } from "./run.js";

/** Runs the go command in a folder, and returns its output. It must succeed. */
export const go = async (cwd, ...args) => (await mustRun("go", args, { cwd })).stdout;

/** What gofmt would change under a folder, or cannot read: an empty string when there is nothing. */
export async function gofmtComplaints(cwd) {
  const { status, stdout, stderr } = await run("gofmt", ["-d", "."], { cwd });
  return (stdout + stderr || (status ? `gofmt: ${status}` : "")).slice(0, 5000);
}

/** Makes a module require what its programs import of Kubernetes' modules, as an embedded minor has them. */
export async function requireKubernetes(cwd, minor) {
  const provenance = JSON.parse(readFileSync(join(root, "specs/provenance.json"), "utf8"));
  const { modules } = provenance.find(({ file }) => file.startsWith(`${minor}.`));
  await go(cwd, "mod", "edit", ...Object.keys(modules).map((module) => `-require=${module}`));
  await go(cwd, "mod", "tidy");
}

/** Adds a program to a generated module that knows all of its kinds. */
export function addRoundTrip(cwd) {
  const module = /^module (.*)/m.exec(readFileSync(join(cwd, "go.mod"), "utf8"))[1];
  const folders = filesUnder(cwd, "/register.go").map((file) => relative(cwd, dirname(file)));
  const imports = folders.map((folder, n) => `import p${n} "${module}/${folder}"\n`);
  const calls = folders.map((_, n) => `var _ = p${n}.AddToScheme(scheme)\n`);
  writeFiles(cwd, {
    "round-trip/main.go": readFileSync(join(import.meta.dirname, "go-round-trip/main.go")),
    "round-trip/scheme.go": `package main\n\n${imports.join("")}\n${calls.join("")}`,
  });
}

/** What becomes of each object in the program of `addRoundTrip`. */
export async function roundTrip(cwd, objects) {
  const input = objects.map((object) => `${JSON.stringify(object)}\n`).join("");
  // Without optimization, the generated packages compile in a fraction of the time.
  const args = ["run", "-gcflags=./...=-N -l -dwarf=false", "./round-trip"];
  const { stdout } = await mustRun("go", args, { cwd, input });
  return stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}
