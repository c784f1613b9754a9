import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadConfig } from "@kindsmith/core/config/load";
import { planPackages } from "@kindsmith/targets/generate/plan";
import { expect, onTestFinished, test, vi } from "vitest";
import { sampleCrd } from "../../../tests/support/crds.js";
import { scratch, writeFiles } from "../../../tests/support/paths.js";
import { kindsmith, mustKindsmith } from "../../../tests/support/run.js";
import { command } from "../src/cli/generate.js";
import { withProgress } from "../src/cli/progress.js";
import { command as snapshot } from "../src/cli/snapshot.js";

const crd = JSON.stringify(sampleCrd());
const manifestIn = (...path) => JSON.parse(readFileSync(join(...path, "package.json"), "utf8"));
const config = (settings) => ({
  "kindsmith.config.json": JSON.stringify({ version: 1, ...settings }),
});

test("standard input gives one package per target, each with its name", async () => {
  const cwd = scratch(config({ kubernetes: "1.31", name: "other", standalone: true }));
  const args = ["generate", "-", "--target", "models,pulumi", "--name", "@acme/apis", "--out", "g"];
  const { stdout, stderr } = await mustKindsmith(args, { cwd, input: crd });
  expect(stdout).toMatch(/^Read 1 kind for Kubernetes 1\.31\.\nWrote @acme\/apis in g\/models /);
  expect(stderr).toBe("");
  expect(manifestIn(cwd, "g/pulumi").name).toBe("@acme/apis-pulumi");
  expect(manifestIn(cwd, "g/models").dependencies).toHaveProperty("@kindsmith/models");
});

test("the config file is followed from a folder below it, and --check finds stale output", async () => {
  const folder = scratch({ "crds/a.json": crd, ...config({ sources: ["crds"], out: "g" }) });
  const generate = (...args) => kindsmith(["generate", ...args], { cwd: join(folder, "crds") });
  expect((await generate("--check")).status).toBe(1);
  expect(existsSync(join(folder, "g"))).toBe(false);
  await generate();
  const released = { ...manifestIn(folder, "g/models"), version: "1.2.0", license: "MIT" };
  writeFiles(folder, { "g/models/package.json": JSON.stringify(released) });
  expect(await generate("--check")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("is up to date"),
  });

  appendFileSync(join(folder, "g/models/dist/index.js"), "// edited\n");
  writeFiles(folder, { "crds/a.json": JSON.stringify(sampleCrd("Widget", "new.io")) });
  const { status, stdout } = await generate("--check");
  expect(status).toBe(1);
  expect(stdout).toMatch(/differs +dist\/index\.js\n/);
  expect(stdout).toMatch(/missing +dist\/new\.io\/v1\.js\n/);
  await generate();
  expect(existsSync(join(folder, "g/models/dist/acme.io"))).toBe(false);
  expect(manifestIn(folder, "g/models")).toEqual(released);
});

test("each embedded minor is an edition, and all else is one more", async () => {
  const settings = {
    sources: ["1.34", "a.json", "1.30", "b.json"],
    targets: ["pulumi"],
    name: "p",
    out: "g",
  };
  const folder = scratch({
    "a.json": crd,
    "b.json": JSON.stringify(sampleCrd("Gadget")),
    "g/pulumi/package.json": '{"version": "3.0.0"}',
    ...config(settings),
  });
  const [{ plan, groups, ...where }] = await planPackages(
    loadConfig(join(folder, "kindsmith.config.json")),
  );
  expect(groups.map(({ name }) => name)).toEqual(["acme.io"]);
  expect(where).toEqual({
    credits: [],
    folder: join(folder, "g/pulumi"),
    target: expect.objectContaining({ name: "pulumi" }),
  });
  expect([plan.name, plan.version]).toEqual(["p", "3.0.0"]);
  expect(plan.apis.map(({ prefix }) => prefix)).toEqual(["", "v1.30", "v1.34"]);
  expect(plan.apis[0].api.kinds).toHaveLength(4);
});

test("bad input exits with 2 and one line, and writes nothing", async () => {
  const cwd = scratch({ "a.json": crd, "b.yaml": "a: 1\n\tb: 2\n" });
  const { status, stdout, stderr } = await kindsmith(["generate", ".", "--out", "g"], { cwd });
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^kindsmith: b\.yaml:2:\d+: invalid YAML: .*\n$/);
  expect(existsSync(join(cwd, "g"))).toBe(false);
});

test.each([
  [
    ["--target", "models,java"],
    '"java" is no target; choose models, pulumi, json-schema, python, pydantic, go, rest',
  ],
  [["--name", "Acme APIs"], "cannot be the package's name"],
  [["--name", "../up"], "cannot be the package's name"],
  [["--name", "crypto"], "Node.js has taken it"],
  [["--kubernetes", "1.12"], "Kubernetes 1.12 is not embedded"],
  [["--option", "strict"], "--option takes NAME=VALUE"],
  [["--kubeconfig", ""], "--kubeconfig is empty"],
  [["--config", "none.json"], "none.json: no such file"],
  [["missing.yaml"], "missing.yaml: no such file"],
])("generate refuses %j", async (args, message) => {
  const folder = scratch({ "a.json": crd });
  await expect(command.run([folder, "--out", folder, ...args])).rejects.toThrow(message);
});

test("one of a config's targets keeps its name when it is generated alone", async () => {
  const settings = { sources: ["a.json"], targets: ["models", "pulumi"], name: "p", out: "g" };
  const cwd = scratch({ "a.json": crd, ...config(settings) });
  const args = ["generate", "--target", "pulumi", "--kubernetes", "v1.31.2"];
  expect((await mustKindsmith(args, { cwd })).stdout).toMatch(
    /Kubernetes 1\.31\.\nWrote p-pulumi /,
  );
});

test("output that cannot find kindsmith's packages gets a warning", async () => {
  const outside = mkdtempSync(join(tmpdir(), "kindsmith-"));
  onTestFinished(() => rmSync(outside, { recursive: true }));
  const cwd = scratch({ "a.json": crd });
  const warningsOf = async (...args) =>
    (await mustKindsmith(["generate", "a.json", "--out", ...args], { cwd })).stderr;
  expect(await warningsOf(outside)).toMatch(
    /needs @kindsmith\/models, .*install them .*--standalone/,
  );
  expect(await warningsOf(outside, "--standalone")).toBe("");
  expect(await warningsOf("inside")).toBe("");
});

test("an empty list of targets is refused", async () => {
  const request = { sources: ["1.34"], out: scratch(), targets: [] };
  await expect(planPackages(request)).rejects.toThrow("no target is named");
});

test("an option that no target has is pointed out", async () => {
  const cwd = scratch({ "a.json": crd });
  const args = ["generate", "a.json", "--out", "g", "--option", "kubeconfrom=true"];
  expect((await mustKindsmith(args, { cwd })).stderr).toContain(
    "no target has the option kubeconfrom",
  );
});

test("an --out that is a file is refused", async () => {
  const file = join(scratch({ "a.json": crd }), "a.json");
  await expect(command.run([file, "--out", file])).rejects.toThrow("is a file, not a folder");
});

test("snapshot overwrites no other file, and says so before it connects", async () => {
  const file = join(scratch({ "a.json": crd }), "a.json");
  await expect(snapshot.run(["--out", file, "--kubeconfig", file])).rejects.toThrow(
    "this is no snapshot",
  );
});

test.each([
  [true, "\r\x1b[2KReading a\ufffdb\r\x1b[2Kkindsmith: warning: w\n\r\x1b[2K"],
  [false, "kindsmith: warning: w\n"],
])("progress is shown when standard error is a terminal: %s", async (isTTY, expected) => {
  let shown = "";
  vi.stubEnv("TERM", "xterm");
  vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY, write: (text) => (shown += text) });
  await withProgress(async ({ onProgress, onWarning }) => {
    onProgress("Reading a\x1bb");
    onWarning("w");
  });
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  expect(shown).toBe(expected);
});
