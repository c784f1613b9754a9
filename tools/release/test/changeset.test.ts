import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { loadConfig } from "@kindsmith/core/config/load";
import { generate } from "@kindsmith/targets/generate/generate";
import { beforeAll, describe, expect, test } from "vitest";
import { object, text, whole, widget } from "../../../tests/support/crds.js";
import { root, scratch, writeFiles } from "../../../tests/support/paths.js";
import { kindsmith, mustKindsmith, mustRun } from "../../../tests/support/run.js";

const json = JSON.stringify;
const crd = (fields = {}) => json(widget(object({ size: whole, colour: text, ...fields })));
const OWN = ".changeset/kindsmith.acme+apis.md";

/** A user's repository. */
class Repository {
  cwd = scratch();
  read = (path) => readFileSync(join(this.cwd, path), "utf8");
  write = (files) => writeFiles(this.cwd, files);
  changeset = (...flags) => kindsmith(["changeset", ...flags], { cwd: this.cwd });
  version = () =>
    mustRun(process.execPath, [join(root, "node_modules/@changesets/cli/bin.js"), "version"], {
      cwd: this.cwd,
    });
  promise = (bump) =>
    this.write({ ".changeset/mine.md": `---\r\n'@acme/apis': ${bump}\r\n---\r\n\r\nMine.\r\n` });

  edit(fields) {
    this.write({ "crds/widget.json": crd(fields) });
    return generate(loadConfig(join(this.cwd, "kindsmith.config.json")));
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
    "package.json": json({ name: "acme", private: true, workspaces: ["packages/*"] }),
    "packages/operator/package.json": json({ name: "operator", version: "3.0.0" }),
    ".changeset/config.json": json({ changelog: "@changesets/cli/changelog", prettier: false }),
    "kindsmith.config.json": json({
      version: 1,
      sources: ["crds"],
      targets: ["models", "python"],
      name: "@acme/apis",
      out: "packages",
    }),
  });
  await released.edit();
  await mustKindsmith(["changeset"], { cwd: released.cwd });
  await released.version();
  await mustKindsmith(["changeset", "--baseline"], { cwd: released.cwd });
});

describe.concurrent("in a user's repository", () => {
  test("a release leaves nothing to do, and the user's other packages alone", async () => {
    expect(await released.changeset("--check")).toEqual({
      status: 0,
      stdout: "@acme/apis: unchanged.\n@acme/apis-python: unchanged.\n",
      stderr: "",
    });
    expect(released.read("packages/models/CHANGELOG.md")).toMatch(/## 0\.1\.0.*First release/s);
  });

  test("a new major of the runtime, whose client a package passes on, is major", async () => {
    const repository = released.copy();
    const file = join(repository.cwd, "baselines/acme+apis.json.gz");
    const baseline = JSON.parse(gunzipSync(readFileSync(file)));
    expect(baseline.dependencies).toEqual(
      JSON.parse(repository.read("packages/models/package.json")).dependencies,
    );
    // The models of Kubernetes are only imported.
    Object.assign(baseline.dependencies, {
      "@kindsmith/runtime": "^0.9.0",
      "@kindsmith/models": "^0.9.0",
    });
    writeFileSync(file, gzipSync(json({ ...baseline, content: "other" })));
    expect((await repository.changeset()).stdout).toContain("@acme/apis: needs a major release");
    expect(repository.read(OWN)).toContain("a new major version of `@kindsmith/runtime`.");
  });

  test("a Python package whose sources no config names is not taken for one without exports", async () => {
    const repository = released.copy();
    await repository.edit({ size: text });
    rmSync(join(repository.cwd, "kindsmith.config.json"));
    expect(await repository.changeset("--check")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(
        "what @acme/apis-python exports is known only from its sources",
      ),
    });
  });

  test("a new field is minor, twice the same, and withdrawn when it is undone", async () => {
    const repository = released.copy();
    await repository.edit({ shape: { ...text, description: "How it looks. Round by default." } });
    expect((await repository.changeset("--check")).status).toBe(1);
    await repository.changeset();
    const first = repository.read(OWN);
    expect(first).toContain('"@acme/apis": minor');
    expect(first).toContain("- `spec.shape`: New field (string). How it looks.\n");
    expect((await repository.changeset()).stdout).not.toContain("wrote");
    expect(repository.read(OWN)).toBe(first);

    await repository.edit();
    await repository.changeset();
    expect(readdirSync(join(repository.cwd, ".changeset"))).toEqual(["config.json"]);
  });

  test("a new bound is major, though no type shows it, and only where files changed", async () => {
    const repository = released.copy();
    await repository.edit({ size: { ...whole, maximum: 3 } });
    repository.promise("minor");
    expect(await repository.changeset("--check")).toMatchObject({
      status: 1,
      stdout: `@acme/apis: needs a major release, but its changesets promise a minor; run kindsmith changeset.
  \`acme.io/v1 Widget spec.size\`: New limit: \`maximum\` is 3.
@acme/apis-python: unchanged.
`,
    });
    await repository.changeset();
    expect(repository.read(OWN)).toContain("impact npm:@acme/apis@0.1.0 npm:@acme/apis@1.0.0`");
    await repository.version();
    expect((await repository.changeset("--check")).stderr).toContain("its baseline is of 0.1.0");
    expect((await repository.changeset("--baseline")).stdout).toContain("recorded 1.0.0");
  });

  test("a version that understates a removal is not recorded", async () => {
    const repository = released.copy();
    await repository.edit({ colour: undefined });
    repository.promise("patch");
    await repository.version();
    const baseline = repository.read("baselines/acme+apis.json.gz");
    const { status, stdout } = await repository.changeset("--baseline");
    expect(status).toBe(1);
    expect(stdout).toContain("needs a major release, which 0.1.0 to 0.1.1 is not");
    expect(repository.read("baselines/acme+apis.json.gz")).toBe(baseline);
  });

  test("a file that `files` leaves out calls for no release", async () => {
    const repository = released.copy();
    const manifest = { name: "operator", version: "3.0.0", files: ["lib", "!lib/build-*.js"] };
    repository.write({
      ".changeset/kindsmith.json": json({ version: 1, include: ["operator"] }),
      "packages/operator/package.json": json(manifest),
      "packages/operator/lib/main.js": "",
    });
    expect((await repository.changeset("--baseline")).status).toBe(0);
    const statusWith = async (file) => {
      repository.write({ [`packages/operator/lib/${file}`]: "1;" });
      return (await repository.changeset("--check")).status;
    };
    expect([await statusWith("build-site.js"), await statusWith("main.js")]).toEqual([0, 1]);
  });

  test("a module that goes with no change of the API is caught, and can be forbidden", async () => {
    const repository = released.copy();
    const manifest = JSON.parse(repository.read("packages/models/package.json"));
    manifest.exports["./yaml"] = null;
    repository.write({ "packages/models/package.json": `${json(manifest, null, 2)}\n` });
    await repository.edit();
    await repository.changeset();
    expect(repository.read(OWN)).toMatch(/major\n.*- Removed `@acme\/apis\/yaml`\./s);

    repository.write({ ".changeset/kindsmith.json": json({ version: 1, allowMajor: false }) });
    expect(await repository.changeset("--check")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("which this repository does not allow"),
    });
  });

  test("a pnpm-workspace.yaml with nothing in it leaves the workspaces to package.json", async () => {
    const repository = released.copy();
    repository.write({ "pnpm-workspace.yaml": "# Nothing yet\n" });
    expect(await repository.changeset("--check")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("@acme/apis: unchanged."),
    });
  });

  test("line ends that git changed are no change", async () => {
    const repository = released.copy();
    const file = "packages/models/dist/acme.io/v1.d.ts";
    writeFileSync(join(repository.cwd, file), repository.read(file).replaceAll("\n", "\r\n"));
    expect((await repository.changeset("--check")).status).toBe(0);
  });

  test.each([
    [
      { "crds/widget.json": crd({ more: text }) },
      "packages/models: this package is not what its sources give",
    ],
    [
      { ".changeset/a.md": "---\n\n'@acme/apis': huge\n---\n" },
      /a\.md:3: .*"huge" for package "@acme\/apis"/,
    ],
    [{ ".changeset/a.md": "Words alone." }, /a\.md:1: .*frontmatter/],
    [{ ".changeset/a.md": "---\na: patch\n@acme/apis: patch\n---\n" }, /a\.md:3: .*invalid YAML/],
    [{ ".changeset/a.md": "---\n'@acme/apis' patch\n---\n" }, /a\.md:2: /],
    [
      { ".changeset/kindsmith.json": json({ version: 1, include: ["x"] }) },
      "no workspace has this name",
    ],
    [{ ".changeset/kindsmith.json": json({ version: 2 }) }, "upgrade kindsmith"],
    [
      { ".changeset/kindsmith.json": json({ version: 1, allowMayor: false }) },
      'mean "allowMajor"?',
    ],
    [{ "baselines/acme+apis.json.gz": "cut" }, "acme+apis.json.gz: this baseline cannot be read"],
    [{ "package.json": json({ workspaces: ["apps/*"] }) }, "not among the repository's workspaces"],
    [
      {
        "packages/own/package.json": '{\n"name": "own",\n}',
        "docs/package.json": "{{ template }}",
      },
      "packages/own/package.json:3:1: invalid JSON",
    ],
    [
      { "packages/own/package.json": '\ufeff{ "name": "own" }' },
      "packages/own/package.json: save this file as UTF-8 without",
    ],
    [
      {
        "package.json": json({ name: "acme" }),
        "pnpm-workspace.yaml": "packages:\n\t- packages/*\n",
      },
      /pnpm-workspace.yaml: .*\(2:1\)/,
    ],
  ])("refuses bad input %#", async (files, cause) => {
    const repository = released.copy();
    repository.write(files);
    expect(await repository.changeset()).toEqual({
      status: 2,
      stdout: "",
      stderr:
        cause instanceof RegExp ? expect.stringMatching(cause) : expect.stringContaining(cause),
    });
    expect(existsSync(join(repository.cwd, OWN))).toBe(false);
  });
});
