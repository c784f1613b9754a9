// Turns the changesets into versions and changelogs, then updates the lockfile and the baselines.
// Run again after a failure, it goes on from where it stopped.
import { readFileSync, writeFileSync } from "node:fs";
import { build, changesets, kindsmith, pendingChangesets, takeNoArguments } from "./steps.mjs";

takeNoArguments();
if (pendingChangesets().length > 0) {
  build();
  kindsmith("changeset", "--check");
  // The check has passed, so this only brings the computed notes up to date.
  kindsmith("changeset");
  changesets("version");
}
updateLockfile();
// The command carries its siblings' versions, so what is published is built after versioning.
build();
kindsmith("changeset", "--baseline");

/** npm install would do this too, but asks the registry, and may move other packages meanwhile. */
function updateLockfile() {
  /** @param {string} file */
  const read = (file) => JSON.parse(readFileSync(file, "utf8"));
  const lockfile = read("package-lock.json");
  for (const [folder, entry] of Object.entries(lockfile.packages)) {
    if (folder.includes("node_modules")) continue;
    const manifest = read(`${folder || "."}/package.json`);
    for (const [key, locked] of Object.entries(entry)) {
      if (key === "version") entry.version = manifest.version;
      if (!/dependencies$/i.test(key)) continue;
      for (const name of Object.keys(locked)) locked[name] = manifest[key]?.[name] ?? locked[name];
    }
  }
  writeFileSync("package-lock.json", `${JSON.stringify(lockfile, null, 2)}\n`);
}
