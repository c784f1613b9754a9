// Turns each snapshot of specs/ into a ready model, so that a command only parses JSON.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { bundle } from "../../../scripts/bundle.mjs";

const program = "dist/build-embedded.cjs";
// `npm run specs` settles the names of new types. Any other build fails on one.
const settle = process.argv.includes("--settle-names")
  ? ["src/model/names/settled-names.json"]
  : [];

rmSync("dist", { recursive: true, force: true });
await bundle({ "build-embedded": "src/build/embedded.ts" }, [], { codeSplitting: false });
execFileSync(process.execPath, [program, "../../specs", "dist/embedded", ...settle], {
  stdio: "inherit",
});
rmSync(program);

const printer = "dist/config-schema.cjs";
await bundle({ "config-schema": "src/build/config-schema.ts" }, [], { codeSplitting: false });
writeFileSync("dist/config.schema.json", execFileSync(process.execPath, [printer]));
rmSync(printer);
