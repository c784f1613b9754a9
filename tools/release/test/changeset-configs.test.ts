import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CHANGE_NAMES } from "@kindsmith/core/config/change-names";
import { loadConfig } from "@kindsmith/core/config/load";
import { mergeManifest } from "@kindsmith/core/output/manifest";
import { generate } from "@kindsmith/targets/generate/generate";
import { beforeAll, describe, expect, test } from "vitest";
import { object, text, whole, widget } from "../../../tests/support/crds.js";
import { scratch, writeFiles } from "../../../tests/support/paths.js";
import { kindsmith, mustKindsmith } from "../../../tests/support/run.js";

const json = JSON.stringify;
const FIELDS = { watts: whole, power: object({ unit: text }), mode: { ...text, enum: ["on"] } };
const crd = (kind, fields = {}) => json(widget(object({ ...FIELDS, ...fields }), { kind }));
const ACCEPT = { change: "field-removed", type: "Lamp", path: "spec.power", reason: "Unused" };
const TARGETS = { lamps: ["models"], fans: ["json-schema"] };

/** Two projects, each with its own config, and their packages at 1.0.0. */
class Repository {
  cwd = scratch();
  write = (files) => writeFiles(this.cwd, files);
  read = (path) => readFileSync(join(this.cwd, path), "latin1");
  changeset = (folder, ...flags) =>
    kindsmith(["changeset", ...flags], { cwd: join(this.cwd, folder) });

  edit(project, fields, settings = {}) {
    const file = `projects/${project}/kindsmith.config.json`;
    const own = {
      name: `@acme/${project}`,
      out: `../../packages/${project}`,
      targets: TARGETS[project],
    };
    this.write({
      [`projects/${project}/crd.json`]: crd(project === "lamps" ? "Lamp" : "Fan", fields),
      [file]: json({ version: 1, sources: ["crd.json"], ...own, ...settings }),
    });
    return generate(loadConfig(join(this.cwd, file)));
  }

  editManifest(folder, change) {
    const file = `packages/${folder}/package.json`;
    const manifest = JSON.parse(this.read(file));
    change(manifest);
    this.write({ [file]: `${json(manifest, null, 2)}\n` });
  }

  baselines() {
    const names = readdirSync(join(this.cwd, "baselines"), { recursive: true });
    const files = names.filter((name) => name.endsWith(".gz"));
    return Object.fromEntries(files.map((name) => [name, this.read(`baselines/${name}`)]));
  }

  copy() {
    const other = new Repository();
    cpSync(this.cwd, other.cwd, { recursive: true });
    return other;
  }
}

const released = new Repository();

beforeAll(async () => {
  released.write({
    "package.json": json({ private: true, workspaces: ["packages/{lamps,fans}/*"] }),
    ".changeset/config.json": "{}",
    "examples/kindsmith.config.json": "not JSON",
  });
  for (const [project, [target]] of Object.entries(TARGETS)) {
    await released.edit(project);
    released.editManifest(`${project}/${target}`, (manifest) =>
      Object.assign(manifest, { version: "1.0.0" }),
    );
  }
  await mustKindsmith(["changeset", "--baseline"], { cwd: released.cwd });
});

describe("with a config for each project", () => {
  test("one project's --baseline keeps the other's, and its check sees the other's new limit", async () => {
    const repository = released.copy();
    expect((await repository.changeset("projects/lamps", "--baseline")).status).toBe(0);
    expect(repository.baselines()).toEqual(released.baselines());
    await repository.edit("fans", { watts: { ...whole, maximum: 3 } });
    const { status, stdout } = await repository.changeset("projects/lamps", "--check");
    expect([status, stdout]).toEqual([1, expect.stringMatching(/fans: needs a major.*maximum/s)]);
  });

  test("an API that cannot be compared is an error, and keeps its baseline", async () => {
    const repository = released.copy();
    const config = "projects/fans/kindsmith.config.json";
    repository.write({ "projects/fans/fans.json": repository.read(config) });
    rmSync(join(repository.cwd, config));
    expect(await repository.changeset(".", "--check")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("the API of @acme/fans cannot be compared"),
    });
    expect((await repository.changeset(".", "--baseline")).stdout).toContain("fans: left at 1.0.0");
    const named = await repository.changeset(".", "--check", "--config", "projects/fans/fans.json");
    expect(named.status).toBe(0);

    repository.editManifest("fans/json-schema", (manifest) =>
      Object.assign(manifest, { version: "2.0.0" }),
    );
    expect((await repository.changeset(".", "--baseline")).status).toBe(2);
    rmSync(join(repository.cwd, "packages/fans"), { recursive: true });
    expect((await repository.changeset(".", "--baseline")).status).toBe(0);
    expect(repository.baselines()).toEqual(released.baselines());
  });
});

describe("accept and levels", () => {
  test.each([
    [{}, /: minor\n.*`spec\.mode`: Now also allows `"off"`\.\n.*Readers should expect[^*]*$/s],
    [{ levels: { "enum-value-added": "major" } }, /: major\n.*Breaking changes.*Now also allows/s],
  ])("a new enum value with %j", async (settings, notes) => {
    const repository = released.copy();
    await repository.edit("lamps", { mode: { ...text, enum: ["on", "off"] } }, settings);
    await repository.changeset(".");
    expect(repository.read(".changeset/kindsmith.acme+lamps.md")).toMatch(notes);
  });

  test("make a release minor with its notes, but hide no other break of the exports", async () => {
    const repository = released.copy();
    const fields = { power: undefined, mode: { ...text, enum: ["on", "off"] } };
    await repository.edit("lamps", fields, {
      accept: [ACCEPT],
    });
    await repository.changeset(".");
    const notes = () => repository.read(".changeset/kindsmith.acme+lamps.md");
    expect(notes()).toMatch(
      /: minor\n.*Breaking changes.*`spec\.power`: Removed.*Accepted: Unused\./s,
    );

    repository.editManifest("lamps/models", ({ exports }) =>
      Object.assign(exports, { "./yaml": null }),
    );
    await repository.changeset(".");
    expect(notes()).toMatch(/: major\n.*Removed `@acme\/lamps\/yaml`/s);
  });

  test.each([
    [{ accept: [ACCEPT] }, 0, "Accepted: Unused."],
    [{ accept: [{ ...ACCEPT, path: "spec.*", apiVersion: "acme.io/v1" }] }, 0, "minor: 1 breaking"],
    [{ accept: [{ ...ACCEPT, path: "spec.watts" }] }, 1, "major:"],
    [{ accept: [{ ...ACCEPT, apiVersion: "acme.io/v2" }] }, 1, "major:"],
    [{ levels: { "field-removed": "minor" } }, 0, "counts it as minor"],
    [{ accept: [ACCEPT], levels: { "field-added": "major" } }, 1, "counts it as major"],
    [{ accept: [{ ...ACCEPT, reason: undefined }] }, 2, "at accept[0].reason: expected"],
    [{ levels: { "field-gone": "minor" } }, 2, "try field-added, field-removed"],
  ])("diff --fail-on follows %j", async (settings, status, words) => {
    const cwd = scratch({
      "old.json": crd("Lamp"),
      "new.json": crd("Lamp", { power: undefined, dimmed: { type: "boolean" } }),
      "kindsmith.config.json": json({ version: 1, ...settings }),
    });
    const result = await kindsmith(["diff", "old.json", "new.json", "--fail-on", "breaking"], {
      cwd,
    });
    expect(result.stdout + result.stderr).toContain(words);
    expect(result.status).toBe(status);
  });

  test("the config's schema knows every rule of the diff", () => {
    const source = readFileSync(new URL("../src/diff/change.ts", import.meta.url), "utf8");
    const names = /type ChangeName =([^;]*)/.exec(source)[1].match(/[a-z-]+/g);
    expect(CHANGE_NAMES.toSorted()).toEqual(names.sort());
  });
});

test("a manifest keeps the files that its user listed when the generator lists another", () => {
  const value = { files: ["dist", "extra"] };
  const merged = mergeManifest(
    { files: ["dist"] },
    { value, text: "" },
    json({ files: ["dist", "CHANGELOG.md"] }),
  );
  expect(JSON.parse(merged).files).toEqual(["dist", "extra", "CHANGELOG.md"]);
});
