// Builds kindsmith's own site with `kindsmith site`. Arguments override these defaults.
import { join } from "node:path";

const workspace = join(import.meta.dirname, "..");
const defaults = [
  "--config",
  join(workspace, "../../kindsmith.config.json"),
  "--out",
  join(workspace, "build"),
];
process.argv.splice(2, 0, "site", ...defaults);
await import(
  new URL("bin/kindsmith.js", import.meta.resolve("@kindsmith/codegen/package.json")).href
);
