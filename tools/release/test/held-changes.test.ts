import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@kindsmith/core/config/load";
import { generate } from "@kindsmith/targets/generate/generate";
import { beforeAll, expect, test } from "vitest";
import { object, text, whole, widget } from "../../../tests/support/crds.js";
import { scratch, writeFiles } from "../../../tests/support/paths.js";
import { mustKindsmith } from "../../../tests/support/run.js";

const TARGETS = ["go", "json-schema", "pydantic", "python"];
const json = JSON.stringify;
const released = scratch();
const side = (...values) => object({ color: { ...text, enum: values } });

function edit(cwd, fields, settings) {
  const spec = object({
    size: { ...whole, maximum: 9 },
    mode: { ...text, enum: ["a"] },
    maxSize: whole,
    front: side("a"),
    back: side("a"),
    ...fields,
  });
  const config = {
    version: 1,
    sources: ["crd.json"],
    targets: TARGETS,
    name: "a",
    out: "packages",
  };
  writeFiles(cwd, {
    "crd.json": json(widget(spec)),
    "kindsmith.config.json": json({ ...config, ...settings }),
  });
  return generate(loadConfig(join(cwd, "kindsmith.config.json")));
}

async function release(cwd, targets) {
  writeFiles(cwd, {
    "package.json": json({ name: "acme", private: true, workspaces: ["packages/*"] }),
    ".changeset/config.json": json({ privatePackages: { version: true } }),
  });
  await edit(cwd, {}, { targets });
  for (const target of targets) {
    const file = join(cwd, "packages", target, "package.json");
    writeFileSync(file, readFileSync(file, "utf8").replace('"0.0.0"', '"1.0.0"'));
  }
  await edit(cwd, {}, { targets });
  await mustKindsmith(["changeset", "--baseline"], { cwd });
}

beforeAll(() => release(released, TARGETS));

const size = { ...whole, maximum: 9, description: "New words, so that every package changes." };
const mode = { ...text, enum: ["a", "b"] };

// biome-ignore format: one case a line
test.each([
  ["a tighter limit", { size: { ...size, maximum: 5 } }, {}, "patch major major patch"],
  ["a new rule and field", { size: { ...size, "x-kubernetes-validations": [{ rule: "self > 3" }] }, more: text }, {}, "minor minor minor minor"],
  ["an enum value", { mode }, {}, "minor minor minor minor"],
  ["an enum value that parts two equal types", { back: side("a", "b") }, {}, "minor minor minor major"],
  ["an enum value that the project counts as major", { mode }, { levels: { "enum-value-added": "major" } }, "major major major major"],
  ["a field that takes another's Python name", { max_size: text }, {}, "minor minor major minor"],
  ["an enum value that takes a Go constant's name", { mode: { ...text, enum: ["a", "A"] } }, {}, "major minor minor minor"],
])("%s calls for what each package holds of it", async (_, fields, settings, bumps) => {
  const cwd = scratch();
  cpSync(released, cwd, { recursive: true });
  await edit(cwd, fields, settings);
  const { stdout } = await mustKindsmith(["changeset"], { cwd });
  expect(stdout.match(/(?<=needs a )\w+/g).join(" ")).toBe(bumps);
});

test("a new enum value does not hide that two equal TypeScript types part", async () => {
  const cwd = scratch();
  const targets = ["models"];
  await release(cwd, targets);
  const bumpFor = async (fields) => {
    await edit(cwd, fields, { targets });
    return (await mustKindsmith(["changeset"], { cwd })).stdout.match(/(?<=needs a )\w+/)[0];
  };
  const gains = (more) => object({ ...side("a").properties, more });
  expect(await bumpFor({ mode })).toBe("minor");
  expect(await bumpFor({ mode, front: gains(text), back: gains(whole) })).toBe("major");
});

test("a hand-written file in a Go module counts, as its tag would hold it", async () => {
  const cwd = scratch();
  cpSync(released, cwd, { recursive: true });
  writeFiles(cwd, { "packages/go/extra/extra.go": "package extra\n" });
  const { stdout } = await mustKindsmith(["changeset"], { cwd });
  expect(stdout).toContain("a-go: needs a patch release");
});
