import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { loadApi } from "@kindsmith/core/sources/load";
import { validatorOf } from "@kindsmith/manifests/check-object";
import { readObjects } from "@kindsmith/manifests/library";
import { expect, test } from "vitest";
import { filesUnder } from "../support/files.js";
import { corpus, describeWithCorpus, scratch, writeFiles } from "../support/paths.js";
import { kindsmith, mustKindsmith, typeErrors } from "../support/run.js";

const kindIn = (api, { apiVersion, kind }) =>
  api.kinds.find(
    (k) => k.kind === kind && [k.group, k.version].filter(Boolean).join("/") === apiVersion,
  );

async function judgeOf(api) {
  const validate = await validatorOf(api);
  return (object) => {
    const kind = kindIn(api, object);
    return (
      kind !== undefined && validate(kind, object).every(({ severity }) => severity !== "error")
    );
  };
}

function objectsUnder(folder) {
  return filesUnder(folder, ".yaml").flatMap((file) => {
    try {
      return readObjects([file]);
    } catch {
      return [];
    }
  });
}

/** Writes each object that the old API accepts as a manifest and as a program, and upgrades both. */
async function checkStep(old, next, examples) {
  const [before, after] = [await loadApi([old]), await loadApi([next])];
  const objects = objectsUnder(examples).filter(await judgeOf(before));
  const accepts = await judgeOf(after);
  expect(objects.length).toBeGreaterThan(0);
  const cwd = scratch();
  const install = async (api, name) => {
    await mustKindsmith(["generate", api, "--name", "apis", "--out", name], { cwd });
    mkdirSync(join(cwd, name, "node_modules"));
    symlinkSync(join(cwd, name, "models"), join(cwd, name, "node_modules/apis"));
  };
  await install(old, "old");
  await install(next, "new");
  for (const [index, object] of objects.entries()) {
    const { module, className } = before.types[kindIn(before, object).type];
    const json = JSON.stringify(object, null, 1);
    const program = `import { ${className} } from "apis/${module}";\nnew ${className}(${json});`;
    const name = `src/${index}`;
    writeFiles(cwd, {
      [`old/${name}.json`]: json,
      [`old/${name}.ts`]: program,
      [`new/${name}.ts`]: program,
    });
  }
  const programs = objects.map((_, index) => `src/${index}.ts`);
  const errorsIn = async (side) =>
    (await typeErrors(join(cwd, side), programs, ["--skipLibCheck"])).match(
      /^src\/\d+\.ts\(\d+/gm,
    ) ?? [];
  const errors = await errorsIn("new");
  const known = errors.length > 0 ? await errorsIn("old") : [];

  const args = ["impact", old, next, "src", "--format", "json"];
  const { findings } = JSON.parse((await kindsmith(args, { cwd: join(cwd, "old") })).stdout);
  const breaks = findings.filter(({ verdict }) => verdict === "breaks");
  const lines = breaks.map(({ file, line }) => `${file}(${line}`);
  expect(errors.filter((error) => !known.includes(error) && !lines.includes(error))).toEqual([]);
  const refused = objects.flatMap((object, index) =>
    accepts(object) ? [] : [`src/${index}.json`, `src/${index}.ts`],
  );
  expect([...new Set(breaks.map(({ file }) => file))].sort()).toEqual(refused.sort());
  return refused.length;
}

describeWithCorpus("impact reports just what is newly refused or no longer compiles", () => {
  const check = (project, old, next) =>
    checkStep(
      join(corpus, "history", project, old),
      join(corpus, "history", project, next),
      join(corpus, "examples", project),
    );

  // The examples are written for the newest release, so it is the way back that breaks them.
  test("gateway-api, backwards", async () => {
    expect(await check("gateway-api", "v1.6.1", "v1.0.0")).toBeGreaterThan(0);
  });

  test("Kubernetes", () => checkStep("1.30", "1.37", join(corpus, "manifests")));

  test.each([
    ["flux-source-controller", "v1.2.0", "v1.8.0"],
    ["gateway-api", "v1.0.0", "v1.6.1"],
    ["cert-manager", "v1.19.0", "v1.21.0"],
  ])("%s from %s to %s", check);
});
