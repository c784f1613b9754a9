import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as k8s from "@kindsmith/models/v1.34";
import { expect, test } from "vitest";
import { root, scratch } from "../../../tests/support/paths.js";
import { generateTarget, mustRun, typeErrors } from "../../../tests/support/run.js";

const crd = join(root, "examples/operator/crd.yaml");

/** What the client reads of any built-in kind, it also takes back. */
const roundTrips = Object.entries(k8s)
  .filter(([, value]) => value.plural)
  .map(
    ([name]) => `{
    const calls = client.resource(k8s.${name});
    const object: Stored<k8s.${name}> = await calls.get("a");
    await Promise.all([calls.apply(object), calls.replace(object), calls.patch("a", object)]);
  }`,
  );

test("apply types and the client take what they should, and refuse the rest", async () => {
  const imports = {
    "#database": "./linked/models/dist/example.com/v1.mjs",
    "#standalone/*": "./standalone/models/dist/*.mjs",
  };
  const fixture = readFileSync(join(import.meta.dirname, "fixtures/client-types.mts"), "utf8");
  const folder = scratch({
    "package.json": JSON.stringify({ imports }),
    "main.mts": fixture + roundTrips.join("\n"),
  });
  const args = [crd, "--kubernetes", "1.34"];
  await generateTarget("models", args, join(folder, "linked"));
  await generateTarget("models", [...args, "--standalone"], join(folder, "standalone"));
  expect(await typeErrors(folder, ["main.mts"], ["--skipLibCheck"])).toBe("");

  const script = `console.log(typeof require("./standalone/models/dist/client.js").createClient,
    typeof (await import("./standalone/models/dist/client.mjs")).createClient)`;
  const { stdout } = await mustRun(process.execPath, ["-e", `(async () => { ${script} })()`], {
    cwd: folder,
  });
  expect(stdout).toBe("function function\n");
});
