import fs from "node:fs";
import { join } from "node:path";
import { readPartsWithCrds } from "@kindsmith/core/sources/load";
import { TARGETS } from "@kindsmith/targets/built-in";
import { generate } from "@kindsmith/targets/generate/generate";
import { toolkit } from "@kindsmith/targets/generate/toolkit";
import { runTarget } from "@kindsmith/targets/run";
import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { object, text, whole, widget } from "../../../tests/support/crds.js";
import { scratch, writeFiles } from "../../../tests/support/paths.js";

// Only a build has a cache.
vi.mock("@kindsmith/core/install-paths", async (original) => ({
  ...(await original()),
  ownBuild: () => "test",
}));

let cacheFolder = "";
beforeEach(() => {
  cacheFolder = scratch();
  vi.stubEnv("KINDSMITH_CACHE", cacheFolder);
});

const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((path) => fs.statSync(join(folder, path)).isFile())
    .sort();

const SCHEMAS = [
  object({ size: whole }),
  object({ size: { ...whole, description: "How large." } }),
  object({ size: whole, inner: object({ name: { ...text, pattern: "^a" } }) }),
  object({ size: whole }, { "x-kubernetes-validations": [{ rule: "self.size > 0" }] }),
  object({ size: { ...whole, maximun: 1 } }),
];

/** CRDs of few kinds and groups, so that class names clash, and files that may mix groups. */
const crd = fc.record({
  group: fc.constantFrom("a.io", "b.io", "a-b.io", "a.b.io"),
  kind: fc.constantFrom("Lamp", "Oven"),
  schema: fc.nat(SCHEMAS.length - 1),
  file: fc.nat(3),
});
const step = fc.record({
  crd,
  action: fc.constantFrom("put", "put", "put", "remove", "damage output", "damage cache"),
  which: fc.nat(),
});

function writeCrds(folder, crds) {
  fs.rmSync(folder, { recursive: true, force: true });
  const files = {};
  for (const { group, kind, schema, file } of crds) {
    files[`${file}.yaml`] ??= "";
    files[`${file}.yaml`] += `---\n${JSON.stringify(widget(SCHEMAS[schema], { group, kind }))}\n`;
  }
  writeFiles(folder, files);
}

test("after any edits and damage, runs by group with a cache give the bytes of one whole run without", async () => {
  const steps = fc.array(step, { minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(steps, async (all) => {
    const [source, out] = [scratch(), scratch()];
    const crds = new Map([["", { group: "z.io", kind: "Lamp", schema: 0, file: 0 }]]);
    const targets = ["models", "pulumi", "json-schema"];
    for (const { crd, action, which } of all) {
      const damage = (folder, files, change) => {
        const file = files.length > 0 && join(folder, files[which % files.length]);
        if (file) fs.writeFileSync(file, change(fs.readFileSync(file)));
      };
      const code = filesIn(out).filter((path) => path.endsWith(".js"));
      if (action === "put") crds.set(crd.group + crd.kind, crd);
      else if (action === "remove") crds.delete(crd.group + crd.kind);
      else if (action === "damage output") damage(out, code, (bytes) => `${bytes}// edited\n`);
      else damage(cacheFolder, filesIn(cacheFolder), (bytes) => bytes.subarray(0, -1));
      writeCrds(source, crds.values());

      const [warnings, expectedWarnings] = [[], []];
      const onWarning = (warning) => warnings.push(warning);
      const { packages } = await generate({ sources: [source], out, targets, onWarning });
      const edition = await readPartsWithCrds([source], {
        onWarning: (warning) => expectedWarnings.push(warning),
      });
      expect(warnings.sort()).toEqual(expectedWarnings.sort());
      for (const { target, name, folder } of packages) {
        const apis = [{ prefix: "", ...edition }];
        const plan = { name, version: "0.0.0", apis, standalone: false, toolkit, options: {} };
        if (target === "json-schema") plan.options.kubeconform = "false";
        const expected = await runTarget(await TARGETS[target](), plan);
        const written = filesIn(folder)
          .filter((path) => path !== ".kindsmith.json")
          .map((path) => [path, fs.readFileSync(join(folder, path), "utf8")]);
        expect(Object.fromEntries(written)).toEqual(
          Object.fromEntries(expected.map(({ path, content }) => [path, content])),
        );
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("only the groups whose files changed are generated again, and a release changes none", async () => {
  const [source, out] = [scratch(), scratch()];
  const crds = ["a.io", "b.io", "c.io"].map((group, file) => ({
    group,
    kind: "Lamp",
    schema: 0,
    file,
  }));
  const emitOwn = vi.spyOn(await TARGETS.models(), "emitOwn");
  const groupsOfRun = async () => {
    emitOwn.mockClear();
    writeCrds(source, crds);
    await generate({ sources: [source], out, standalone: true });
    return emitOwn.mock.calls.map(([plan]) => plan.apis[0].api.kinds[0].group);
  };
  expect(await groupsOfRun()).toEqual(["a.io", "b.io", "c.io"]);
  const manifest = join(out, "models/package.json");
  fs.writeFileSync(manifest, fs.readFileSync(manifest, "utf8").replace("0.0.0", "1.0.0"));
  expect(await groupsOfRun()).toEqual([]);
  crds[1].schema = 2;
  expect(await groupsOfRun()).toEqual(["b.io"]);
});

test("a fault in a later group leaves the earlier groups' files as they were", async () => {
  const [source, out] = [scratch(), scratch()];
  writeCrds(source, [{ group: "a.io", kind: "Lamp", schema: 0, file: 0 }]);
  await generate({ sources: [source], out });
  const contents = () =>
    filesIn(out).map((path) => [path, fs.readFileSync(join(out, path), "utf8")]);
  const before = contents();
  writeCrds(source, [{ group: "a.io", kind: "Lamp", schema: 2, file: 0 }]);
  writeFiles(source, { "z.json": JSON.stringify(widget(text, { group: "z.io", scope: "Moon" })) });
  await expect(generate({ sources: [source], out })).rejects.toThrow("Namespaced or Cluster");
  expect(contents()).toEqual(before);
});
