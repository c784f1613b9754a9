// An integer past 2^53 in a CRD or a manifest, through every command that reads or writes one.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parseYaml, stringifyYaml } from "@kindsmith/models/yaml";
import { beforeAll, expect, test } from "vitest";
import { root } from "../support/paths.js";
import { UserProject } from "../support/projects.js";
import { pulumi, record } from "../support/pulumi.js";

const LARGEST = "9223372036854775807";
const crd = readFileSync(join(root, "tests/fixtures/large-integers/big.yaml"), "utf8").replace(
  "note: {type: string}",
  "note: {type: string}\n              one: {type: integer, enum: [9007199254740993]}",
);
const project = new UserProject();
const load = (target, subpath) =>
  createRequire(join(project.folder, "out", target, "package.json"))(
    `@acme/apis${target === "pulumi" ? "-pulumi" : ""}${subpath}`,
  );

/** All the text in a folder of the project. */
function textUnder(folder) {
  const entries = readdirSync(join(project.folder, folder), {
    recursive: true,
    withFileTypes: true,
  });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("\n");
}

const TARGETS = ["models", "pulumi", "rest", "json-schema", "python"];

beforeAll(async () => {
  project.write({ "big.yaml": crd, "next.yaml": crd.replace("740993}", "740992}") });
  const targets = TARGETS.flatMap((target) => ["--target", target]);
  await project.must("generate", "big.yaml", ...targets, "--name", "@acme/apis", "--out", "out");
});

test.each(TARGETS)("the %s package has every digit", (target) => {
  const text = textUnder(`out/${target}`);
  expect(text).toContain(LARGEST);
  expect(text).not.toMatch(/9223372036854776000|9007199254740992/);
});

test("so has the site", async () => {
  await project.must("site", "big.yaml", "--format", "markdown", "--out", "site");
  expect(textUnder("site")).toContain(LARGEST);
  expect(textUnder("site")).not.toMatch(/9223372036854776000|9007199254740992/);
});

test("the exported CRD is the one that was given", () => {
  const { crds } = load("models", "/crds");
  expect(crds).toEqual(parseYaml(crd));
  expect(stringifyYaml(crds)).toContain(`default: ${LARGEST}\n`);
});

test("Pulumi, which has only floats, refuses what it would round", async () => {
  const { Crds } = load("pulumi", "/crds");
  const { Big } = load("pulumi", "/acme.io/v1");
  const requests = await record(pulumi, () => {
    expect(() => new Crds("crds")).toThrow("spec.properties.id.default in bigs.acme.io");
    expect(() => new Big("a", { spec: { id: 9007199254740993n } })).toThrow("2^53 at spec.id");
    new Big("b", { spec: { id: 10n ** 18n } });
  });
  expect(requests.map(({ inputs }) => inputs.spec)).toEqual([{ id: 1e18 }]);
});

test("diff sees a change in the last digit", async () => {
  const { stdout } = await project.run("diff", "big.yaml", "next.yaml", "--format", "json");
  expect(stdout).toMatch(/"before": ?9007199254740993,\s*"after": ?9007199254740992/);
});

test.each([
  [`limit: ${LARGEST}`, ""],
  ["limit: -9223372036854775808", ""],
  ["one: 9007199254740993", ""],
  ["limit: 9223372036854775808", "must fit in a 64-bit integer"],
  ["port: -9223372036854775809", "must fit in a 64-bit integer"],
  ["one: 9007199254740992", "must be 9007199254740993"],
])("validate on %s", async (field, error) => {
  const name = "{ name: a, namespace: a }";
  project.write({
    "a.yaml": `{ apiVersion: acme.io/v1, kind: Big, metadata: ${name}, spec: { ${field} } }`,
  });
  const { status, stdout } = await project.run("validate", "a.yaml", "--crd", "big.yaml");
  expect(stdout).toContain(error);
  expect(status).toBe(error ? 1 : 0);
});

test("a baseline keeps the digits, so that a release sees such a change", async () => {
  const repository = new UserProject({ big: "big.yaml" });
  repository.write({
    "big.yaml": crd,
    "package.json": JSON.stringify({ private: true, workspaces: ["out/*/*"] }),
    ".changeset/config.json": "{}",
  });
  await repository.must("generate");
  const manifest = "out/big/models/package.json";
  repository.write({ [manifest]: repository.read(manifest).replace("0.0.0", "1.0.0") });
  await repository.must("changeset", "--baseline");
  repository.write({ "big.yaml": crd.replace("740993}", "740992}") });
  await repository.must("generate");
  await repository.must("changeset");
  expect(repository.read(".changeset/kindsmith.acme+big.md")).toMatch(
    /to `9007199254740992`, not `9007199254740993`/,
  );
});
