// Builds the command when npm packs the repository, as it does to install it from a git URL.
// npm also runs this on every install inside the checkout, which must not wait for a build.
import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { sep } from "node:path";

const { INIT_CWD = ".", npm_command: command } = process.env;
const startedHere = (realpathSync(INIT_CWD) + sep).startsWith(realpathSync(".") + sep);

if (!startedHere || command === "pack") {
  const build = ["scripts/turbo.mjs", "run", "build", "--filter=@kindsmith/codegen"];
  // The output of npm pack is the tarball's name, or JSON.
  execFileSync(process.execPath, build, { stdio: ["ignore", process.stderr, "inherit"] });
}
