import { join } from "node:path";
import { expect, test } from "vitest";
import { object, whole, widget } from "../support/crds.js";
import { root, scratch } from "../support/paths.js";
import { kindsmith } from "../support/run.js";

const CRD = JSON.stringify(widget(object({ size: whole })));
const WIDGET = "apiVersion: acme.io/v1\nkind: Widget\nmetadata: {name: a}\nspec: {size: 1}\n";
const NAMESPACE = "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n";
const POD = (spec) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers: [{name: a, image: a}]\n  ${spec}\n`;
const FILES = {
  "crd.json": CRD,
  "widget.yaml": WIDGET,
  "namespace.yaml": NAMESPACE,
  "wrong.yaml": POD("hostPID: 3"),
  "large.yaml": POD("terminationGracePeriodSeconds: 9007199254740993"),
  "silenced.yaml": `${NAMESPACE}---\n# kindsmith-ignore-object: unknown-kind\n${WIDGET}`,
  "cut.yaml": `${NAMESPACE}...\n${NAMESPACE}`,
  "newer.yaml": POD("schedulingGroup: {podGroupName: a}"),
  "status.json": CRD.replace('"served"', '"subresources":{"status":{"on":true}},"served"'),
  "empty.yaml": "# Nothing.\n",
  "kindsmith.config.json": '{ "version": 1 }',
};
const cwd = scratch(FILES);
const convert = (args, options) => kindsmith(["convert", ...args.split(" ")], { cwd, ...options });
const importsOf = ({ stdout, stderr }) => stdout.match(/(?<=from |^\t.*)"\S+"(?=;?$)/gm) ?? stderr;

test("prints a program whose imports are the released package's and the named one's", async () => {
  const args = "namespace.yaml - --to models --crd crd.json --name @acme/apis --kubernetes 1.33";
  expect(await convert(args, { input: `# Small.\n${WIDGET}` })).toEqual({
    status: 0,
    stderr: "",
    stdout: `import { V1Widget } from "@acme/apis/acme.io/v1";
import { V1Namespace } from "@kindsmith/models/v1.33/core/v1";

export const shopNamespace = new V1Namespace({
  metadata: { name: "shop" },
});

// Small.
export const aWidget = new V1Widget({
  metadata: { name: "a" },
  spec: { size: 1 },
});
`,
  });
});

test("a CRD among the manifests gives its kind, and an option its Go module", async () => {
  const result = await convert("widget.yaml crd.json --to go --option go-module=acme.io/apis");
  expect(importsOf(result)).toContain('"acme.io/apis/acme.io/v1"');
});

test.each([
  [{ sources: ["crd.json"], targets: ["models", "pulumi"] }, "pulumi", "@acme/apis-pulumi"],
  [{ packages: [{ name: "w", sources: ["crd.json"] }] }, "models", "w"],
  [{ packages: [{ name: "w", sources: ["crd.json"], split: "group" }] }, "models", "w-acme.io"],
  [
    { sources: ["crd.json"], targets: ["go"], options: { "go-module": "acme.io/m" } },
    "go",
    "acme.io/m/v2",
  ],
])("the config %j names the package", async (settings, target, name) => {
  const config = JSON.stringify({ version: 1, name: "@acme/apis", out: "out", ...settings });
  const released = { "out/go/package.json": '{ "version": "2.1.0" }' };
  const folder = scratch({ ...FILES, ...released, "kindsmith.config.json": config });
  const result = await convert(`widget.yaml --to ${target}`, { cwd: folder });
  expect(importsOf(result)).toContain(`"${name}/acme.io/v1"`);
});

test("each null that the program does not send gets a warning", async () => {
  const cwd = join(root, "tests/fixtures/convert");
  const config = join(scratch(FILES), "kindsmith.config.json");
  const warned = async (target) => {
    const args = `nulls.yaml --crd nulls-crd.yaml --config ${config} --to ${target}`;
    const { status, stderr } = await convert(args, { cwd });
    expect(status).toBe(0);
    return stderr
      .replace(/; a new object .*| warning:|the types take no null here, so it is /g, "")
      .trimEnd()
      .split("\n");
  };
  const everywhere = [
    "nulls.yaml:3:47: metadata.labels: left out",
    "nulls.yaml:5:3: spec.plain: left out",
    'nulls.yaml:15:9: data.empty: written as ""',
  ];
  expect(await warned("models")).toEqual(everywhere);
  const dropped = (await warned("pulumi")).filter((line) => !everywhere.includes(line));
  expect(dropped.map((line) => /^\S+ (\S+): Pulumi's provider drops/.exec(line)?.[1])).toEqual([
    "spec.optional",
    "spec.needed",
    "spec.values.removed",
    "spec.holes.a",
  ]);
});

test("an invalid object gets the finding of validate, and no program", async () => {
  const { stdout: finding } = await kindsmith(["validate", "wrong.yaml", "--kubernetes=1.34"], {
    cwd,
  });
  const { status, stdout, stderr } = await convert("namespace.yaml wrong.yaml --to python");
  expect([status, stdout, stderr.split("\n")[0]]).toEqual([1, "", finding.split("\n")[0]]);
  expect(stderr).toMatch(/^wrong.yaml:6:3: error: .*hostPID/);
});

test.each([
  ["widget.yaml --to go", 1, /no schema for acme.io\/v1 Widget; give its CRD with --crd\n/],
  ["silenced.yaml --to go", 1, /1 of unknown kind/],
  ["cut.yaml --to go", 1, /cut.yaml:5:1: .*kubectl ignores the text/],
  ["large.yaml --to pulumi", 2, /large.yaml:1:1: .* would round 9007199254740993/],
  ["newer.yaml --to go", 1, /it is in 1.36.*give --kubernetes MINOR/s],
  ["status.json --to go", 2, /status.json:1:1: .*SubresourceStatus has no field "on"/],
  ["empty.yaml --to go", 2, /no object to convert/],
  ["namespace.yaml --to rest", 2, /the target rest writes no programs/],
  ["namespace.yaml", 2, /--to is required/],
])("convert %s prints no program, and says why", async (args, status, cause) => {
  expect(await convert(args)).toEqual({ status, stdout: "", stderr: expect.stringMatching(cause) });
});
