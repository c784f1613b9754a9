// npm run specs -- [--server | --check] VERSION…
// Adds or refreshes embedded minors, and all that follows from them. specs/README.md says more.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { differencesOf } from "./check.mjs";
import { declaredRuleTable } from "./declared-rules.mjs";
import {
  embeddedMinors,
  isFromServer,
  readSnapshot,
  snapshotFile,
  writeSnapshot,
  writeTable,
} from "./files.mjs";
import { factsOf, releaseOf, snapshotFromModules } from "./go-modules.mjs";
import { featureGateTable, goTypeTable, lifecycleTable, stillSentTable } from "./tables.mjs";

const CONFIG = "kindsmith.config.json";
const PROVENANCE = "specs/provenance.json";
const LIFECYCLES = "packages/validate/src/server/lifecycles.json";
const FEATURE_GATES = "packages/validate/src/server/feature-gates.json";
const STILL_SENT = "packages/validate/src/server/still-sent.json";
const DECLARED_RULES = "packages/validate/src/server/declared-rules.json";
const GO_TYPES = "tools/targets/src/go/api-types.json";
const CLASS_NAMES = "tools/core/src/model/names/settled-names.json";

/** @type {(program: string, ...args: string[]) => unknown} */
const run = (program, ...args) => execFileSync(program, args, { stdio: "inherit" });

// This also mends what an interrupted run left: a snapshot whose names are not settled.
function build() {
  run(process.execPath, "scripts/turbo.mjs", "run", "build", "--filter=@kindsmith/validate");
  run("npm", "run", "build", "-w", "tools/core", "--", "--settle-names");
}

/** @param {string} minor */
function captureFromServer(minor) {
  const state = mkdtempSync(join(tmpdir(), "kindsmith-"));
  try {
    run("bash", "scripts/apiserver.sh", "start", minor, state);
    const options = ["--out", snapshotFile(minor), "--kubeconfig", join(state, "kubeconfig")];
    run(process.execPath, "tools/codegen/bin/kindsmith.js", "snapshot", ...options);
  } finally {
    run("bash", "scripts/apiserver.sh", "stop", state);
    rmSync(state, { recursive: true });
  }
}

/** @param {import("./tables.mjs").Embedded} embedded */
function provenanceOf({ minor, snapshot, facts }) {
  const file = snapshotFile(minor);
  return {
    file: basename(file),
    sha256: createHash("sha256").update(readFileSync(file)).digest("hex"),
    kubernetes: snapshot.server.gitVersion,
    madeFrom: isFromServer(snapshot) ? "server" : "go-modules",
    commit: snapshot.server.gitCommit,
    modules: facts.modules,
  };
}

function writeWhatFollows() {
  const sources = embeddedMinors();
  const embedded = sources.map((minor) => {
    const snapshot = readSnapshot(minor);
    return { minor, snapshot, facts: factsOf(snapshot.server.gitVersion.slice(1)) };
  });
  writeFileSync(PROVENANCE, JSON.stringify(embedded.map(provenanceOf), null, 2));
  writeTable(LIFECYCLES, lifecycleTable(embedded));
  writeTable(FEATURE_GATES, featureGateTable(embedded));
  writeTable(STILL_SENT, stillSentTable(embedded));
  writeTable(GO_TYPES, goTypeTable(embedded));
  const config = JSON.parse(readFileSync(CONFIG, "utf8"));
  writeFileSync(CONFIG, JSON.stringify({ ...config, sources }));
  const written = [PROVENANCE, LIFECYCLES, FEATURE_GATES, STILL_SENT, GO_TYPES, CONFIG];
  run("npx", "biome", "format", "--write", ...written);
  return embedded;
}

/** @param {import("./tables.mjs").Embedded[]} embedded */
function writeDeclaredRules(embedded) {
  const classNames = JSON.parse(readFileSync(CLASS_NAMES, "utf8"));
  writeTable(DECLARED_RULES, declaredRuleTable(embedded, classNames));
  run("npx", "biome", "format", "--write", DECLARED_RULES);
}

const { values, positionals: versions } = parseArgs({
  options: { server: { type: "boolean" }, check: { type: "boolean" } },
  allowPositionals: true,
});
const form = values.server || values.check ? /^1\.\d+$/ : /^1\.\d+(\.\d+)?$/;
if (versions.some((version) => !form.test(version))) {
  console.error(
    "Give a minor such as 1.37. Without an option, a release such as 1.37.2 works too.",
  );
  process.exit(2);
}

if (values.check) {
  run("npm", "run", "build:tools");
  for (const minor of versions) {
    const differences = await differencesOf(minor);
    console.log(`${minor}: ${differences.join("\n  ") || "no differences"}`);
    if (differences.length > 0) process.exitCode = 1;
  }
} else {
  if (values.server) build();
  for (const version of versions) {
    if (values.server) captureFromServer(version);
    else writeSnapshot(snapshotFile(version), snapshotFromModules(releaseOf(version)));
  }
  const embedded = writeWhatFollows();
  build();
  // This table names classes, and the build has just settled the names of the new ones.
  writeDeclaredRules(embedded);
  build();
}
