// Turns the changesets into versions and changelogs, then updates the lockfile and the baselines.
// Run again after a failure, it goes on from where it stopped.
import {
  build,
  changesets,
  kindsmithChangeset,
  npm,
  pendingChangesets,
  takeNoArguments,
} from "./steps.mjs";

takeNoArguments();
if (pendingChangesets().length > 0) {
  build();
  kindsmithChangeset("--check");
  // The check has passed, so this only brings the computed notes up to date.
  kindsmithChangeset();
  changesets("version");
}
npm("install", "--package-lock-only", "--ignore-scripts", "--prefer-offline", "--no-audit");
// The command carries its siblings' versions, so what is published is built after versioning.
build();
kindsmithChangeset("--baseline");
