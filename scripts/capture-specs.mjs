// npm run specs -- MINOR…
// Refreshes or adds embedded minors: captures each from a real API server with every API on,
// records where it came from, and settles the class names of new types.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const run = (program, ...args) => execFileSync(program, args, { stdio: "inherit" });

// Building first also mends what an interrupted run left: a snapshot whose names are not settled.
const build = () => run("npm", "run", "build", "-w", "tools/codegen", "--", "--settle-names");
run(process.execPath, "scripts/turbo.mjs", "run", "build", "--filter=@kindsmith/validate");
build();

for (const minor of process.argv.slice(2)) {
  const state = mkdtempSync(join(tmpdir(), "kindsmith-"));
  try {
    run("bash", "scripts/apiserver.sh", "start", minor, state);
    const options = ["--out", `specs/${minor}.json.gz`, "--kubeconfig", join(state, "kubeconfig")];
    run(process.execPath, "tools/codegen/bin/kindsmith.js", "snapshot", ...options);
  } finally {
    run("bash", "scripts/apiserver.sh", "stop", state);
    rmSync(state, { recursive: true });
  }
}

const provenance = readdirSync("specs")
  .filter((file) => file.endsWith(".json.gz"))
  .sort()
  .map((file) => {
    const bytes = readFileSync(join("specs", file));
    const { gitVersion, gitCommit } = JSON.parse(gunzipSync(bytes)).server;
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    return { file, sha256, kubernetes: gitVersion, commit: gitCommit };
  });
writeFileSync("specs/provenance.json", `${JSON.stringify(provenance, null, 2)}\n`);

build();
