import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { object, text, widget } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { kindsmith, mustKindsmith } from "../../../tests/support/run.js";

/** A module that makes the command interrupt itself at its first such operation on staged files. */
const interruptAt = (operation) => `
  import fs from "node:fs";
  const real = fs.${operation};
  fs.${operation} = (...args) => {
    if (!String(args[0]).includes(".kindsmith-staging")) return real(...args);
    fs.${operation} = real;
    process.kill(process.pid, "SIGINT");
    return real(...args);
  };
`;

test.each([
  ["prepared", "writeFileSync", "old.json"],
  ["moved into place", "renameSync", "new.json"],
])("SIGINT while files are %s leaves whole output and nothing else", async (_, operation, left) => {
  const cwd = scratch({
    "old.json": JSON.stringify(widget(object({ a: text }))),
    "new.json": JSON.stringify(widget(object({ b: text }))),
    "interrupt.mjs": interruptAt(operation),
  });
  const argsFor = (api) => ["generate", api, "--target", "models,pulumi", "--out", "g"];
  await mustKindsmith(argsFor("old.json"), { cwd });
  const before = readdirSync(join(cwd, "g"), { recursive: true });

  const NODE_OPTIONS = `--import=${pathToFileURL(join(cwd, "interrupt.mjs"))}`;
  const { status } = await kindsmith(argsFor("new.json"), {
    cwd,
    env: { ...process.env, NODE_OPTIONS },
  });
  expect(status).toBe("SIGINT");
  await mustKindsmith([...argsFor(left), "--check"], { cwd });
  expect(readdirSync(join(cwd, "g"), { recursive: true }).sort()).toEqual(before.sort());
});
