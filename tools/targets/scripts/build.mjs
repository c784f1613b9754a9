// Records what standalone packages carry, and builds the program that generates our own packages.
import { cpSync, rmSync } from "node:fs";
import { bundle } from "../../../scripts/bundle.mjs";
import { distOf } from "../../../scripts/workspaces.mjs";
import { writeVendor } from "./vendor.mjs";

rmSync("dist", { recursive: true, force: true });
cpSync(distOf("core"), "dist", { recursive: true });
writeVendor("dist/vendor");
await bundle({ "build-workspace": "src/build/workspace.ts" }, ["openapi-typescript"], {
  codeSplitting: false,
});
