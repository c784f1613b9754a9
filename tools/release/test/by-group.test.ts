import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@kindsmith/core/config/load";
import { loadApi, loadApiByGroup } from "@kindsmith/core/sources/load";
import { generate } from "@kindsmith/targets/generate/generate";
import fc from "fast-check";
import { expect, test } from "vitest";
import { crdFolder, object, text, whole, widget } from "../../../tests/support/crds.js";
import { root, scratch, writeFiles } from "../../../tests/support/paths.js";
import { mustKindsmith, mustRun } from "../../../tests/support/run.js";
import { diffByGroup } from "../src/diff/by-group.js";
import { diffApis } from "../src/diff/diff-apis.js";

const json = JSON.stringify;
const SPECS = [{ size: whole }, { size: text }, { size: whole, colour: text }].map((each) =>
  object(each),
);

test("comparing by group gives what comparing the whole APIs gives", async () => {
  const crd = fc.record({
    group: fc.constantFrom("a.io", "a-b.io", "c.io"),
    kind: fc.constantFrom("Lamp", "Oven"),
    spec: fc.constantFrom(...SPECS),
  });
  const side = fc.record({
    crds: fc.uniqueArray(crd, { minLength: 1, selector: ({ group, kind }) => group + kind }),
    kubernetes: fc.constantFrom("1.34", "1.34", "1.34", "1.30"),
  });
  const property = fc.asyncProperty(side, side, async (...sides) => {
    const load = (how) =>
      Promise.all(
        sides.map(({ crds, kubernetes }) =>
          how([crdFolder(...crds.map(({ spec, ...names }) => widget(spec, names)))], {
            kubernetes,
          }),
        ),
      );
    expect(diffByGroup(...(await load(loadApiByGroup)))).toEqual(
      diffApis(...(await load(loadApi))),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

/** A repository that has released the groups a.io and b.io. */
async function releasedRepository(entry) {
  const cwd = scratch({
    "package.json": json({ name: "acme", private: true, workspaces: ["packages/*/*"] }),
    ".changeset/config.json": json({ changelog: false, prettier: false }),
  });
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const regenerate = () => generate(loadConfig(join(cwd, "kindsmith.config.json")));
  const configure = (more) => {
    const packages = [{ name: "cloud", sources: ["crds"], ...entry }];
    writeFiles(cwd, {
      "kindsmith.config.json": json({ version: 1, out: "packages", packages, ...more }),
    });
  };
  const edit = async (groups) => {
    for (const [group, spec] of Object.entries(groups)) {
      const [file, kind] = [
        `crds/${group}.json`,
        group === "a.io" || group === "c.io" ? "Lamp" : "Oven",
      ];
      if (spec) writeFiles(cwd, { [file]: json(widget(spec, { group, kind })) });
      else rmSync(join(cwd, file));
    }
    await regenerate();
    return (await mustKindsmith(["changeset"], { cwd })).stdout;
  };
  const release = async () => {
    await mustRun(
      process.execPath,
      [join(root, "node_modules/@changesets/cli/bin.js"), "version"],
      { cwd },
    );
    await regenerate();
    await mustKindsmith(["changeset", "--baseline"], { cwd });
  };
  configure();
  await edit({ "a.io": SPECS[0], "b.io": SPECS[0] });
  await release();
  return { cwd, read, configure, edit, release };
}

test.concurrent("a break in one group of a split API is no release of another, or of the base", async () => {
  const { edit, read, release } = await releasedRepository({ split: "group" });
  expect(await edit({ "a.io": SPECS[1] })).toMatch(
    /^cloud: unchanged.\ncloud-a.io: needs a major release.*\ncloud-b.io: unchanged.\n$/,
  );
  await release();
  const manifestOf = (name) => JSON.parse(read(`packages/${name}/models/package.json`));
  expect(["cloud", "cloud-a.io", "cloud-b.io"].map(manifestOf)).toMatchObject([
    { version: "0.1.0" },
    { version: "1.0.0", dependencies: { cloud: "^0.1.0" } },
    { version: "0.1.0", dependencies: { cloud: "^0.1.0" } },
  ]);
});

test.concurrent("a baseline by group sees across groups, and keeps only the pieces that it needs", async () => {
  const { cwd, edit, read, release, configure } = await releasedRepository({});
  const pieces = () => readdirSync(join(cwd, "baselines/apis"));
  const before = pieces();

  // The cache knows the list of published files, and must notice a change to the rules for it.
  const rules = "packages/cloud/models/dist/.npmignore";
  writeFiles(cwd, { [rules]: "yaml.*" });
  expect(await edit({})).toContain("needs a major release");
  writeFiles(cwd, { [rules]: "" });
  expect(await edit({})).toContain("unchanged");

  // The new group's class has the name of another's, which the package's root then renames.
  expect(await edit({ "c.io": SPECS[0] })).toContain("needs a major release");
  expect(read(".changeset/kindsmith.cloud.md")).toMatch(/Removed .*`V1Lamp`.* in `cloud`/);
  expect(read(".changeset/kindsmith.cloud.md")).not.toContain("missing");

  expect(await edit({ "c.io": undefined, "b.io": SPECS[2] })).toContain("needs a minor release");
  await release();
  expect(
    pieces()
      .map((name) => before.includes(name))
      .sort(),
  ).toEqual([false, true]);

  const accepted = (change) => ({ change, type: "*", reason: "Nobody used it." });
  expect(await edit({ "b.io": undefined })).toContain("needs a major release");
  configure({ accept: ["kind-removed", "group-version-removed"].map(accepted) });
  expect(await edit({})).toContain("needs a minor release");
  expect(existsSync(join(cwd, "packages/cloud/models/dist/crds/b.io.js"))).toBe(false);
});
