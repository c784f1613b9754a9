// Builds and checks the packages, publishes the versions that the registry lacks, and tags them.
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import {
  build,
  changesets,
  fail,
  kindsmithChangeset,
  npm,
  npmJson,
  pendingChangesets,
  takeNoArguments,
} from "./steps.mjs";

takeNoArguments();
if (process.env.npm_config_dry_run) fail("This command has no dry run.", 2);
if (pendingChangesets().length > 0) {
  fail(
    "Changesets are waiting, so the code is ahead of its versions; run npm run release:version.",
  );
}
build();
// With no changeset left, this passes only if each package is what its baseline recorded.
kindsmithChangeset("--check");

const workspaces = npmJson("query", ".workspace", "--package-lock-only");
const missing = dependenciesFirst(workspaces.filter((each) => !each.private)).filter(isMissing);
for (const { name, location } of missing) {
  const { messages, pkg } = await publint({ pkgDir: location, level: "error", pack: false });
  const faults = messages.map((message) => `${name}: ${formatMessage(message, pkg)}`);
  if (faults.length > 0) fail(faults.join("\n"));
}
for (const { name, version } of missing) {
  npm("publish", "--workspace", name, "--loglevel", "warn");
  console.log(`Published ${name}@${version}`);
}
if (missing.length === 0) console.log("The registry has every version already.");
changesets("tag");

/** So that a failure never leaves a package in the registry without what it needs. */
function dependenciesFirst(packages) {
  const ordered = new Set();
  const add = (each) => {
    for (const other of packages) if (each.dependencies?.[other.name]) add(other);
    ordered.add(each);
  };
  packages.forEach(add);
  return [...ordered];
}

function isMissing({ name, version }) {
  const answer = npmJson("view", name, "versions", "--prefer-online");
  if (!answer.error) return ![answer].flat().includes(version);
  if (answer.error.code === "E404") return true;
  fail(`The registry did not say which versions of ${name} it has: ${answer.error.summary}`);
}
