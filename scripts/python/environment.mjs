// Installs Python tools into virtual environments in the user's cache, once for each set of pins.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { installedOnce } from "../installed-once.mjs";

const REQUIREMENTS = {
  bench: ["../../bench/requirements.txt"],
  release: ["release.txt"],
  test: ["test.txt", "../../examples/python/requirements.txt"],
};

/**
 * The path of an interpreter that has a set of tools. Run them with `-m`: the environment is moved
 * into place when it is whole, which its scripts do not survive.
 *
 * @param {keyof typeof REQUIREMENTS} tools
 * @returns {string}
 */
export function pythonWith(tools) {
  const files = REQUIREMENTS[tools].map((file) => fileURLToPath(new URL(file, import.meta.url)));
  const pins = [execFileSync("python3", ["--version"]), ...files.map((file) => readFileSync(file))];
  const folder = installedOnce(`python-${tools}`, pins, (draft) => {
    execFileSync("python3", ["-m", "venv", draft], { stdio: "inherit" });
    const install = [
      "install",
      "--quiet",
      "--no-compile",
      ...files.flatMap((file) => ["-r", file]),
    ];
    execFileSync(join(draft, "bin/python"), ["-m", "pip", ...install], { stdio: "inherit" });
  });
  return join(folder, "bin/python");
}
