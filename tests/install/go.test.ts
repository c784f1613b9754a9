import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadApi } from "@kindsmith/codegen";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { crdFolder, list, object, text, whole, widget } from "../support/crds.js";
import { documentsAt } from "../support/files.js";
import { addRoundTrip, go, gofmtComplaints, roundTrip } from "../support/go.js";
import { caseNames, cases, root, scratch, writeFiles } from "../support/paths.js";
import { generateTarget } from "../support/run.js";
import { withoutDroppedNulls } from "../support/static-types.js";

const time = { type: "string", format: "date-time" };
const quantity = { "x-kubernetes-int-or-string": true, pattern: "^[0-9.]+([KMGTPE]i|m)?$" };
const mapOf = (values) => ({ type: "object", additionalProperties: values });
const each = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));
const textOf = (pieces, size) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: size, size: "max" }).map((all) => all.join(""));

const KEYS = [
  ...["", "-", "a,b", "a`b", 'a"b', "a\\b", "a\nb", "größe", "名前", "_", "type", "url", "URL"],
  ...["deepCopy", "marshalJSON", "unknownFields", "fooBar", "foo-bar", "FooBar", "__x__"],
  ...["withType", "asWritten"],
  ...fc.sample(textOf([..."aA1_-,'\"`\\ .é\t$"], 4), { seed: 1, numRuns: 100 }),
];
const ROOT_KEYS = [
  "name",
  "getName",
  "objectMeta",
  "deepCopyObject",
  "Kind",
  "Metadata",
  "withName",
  "newList",
  "getKind",
];
const KINDS = [
  "GroupVersion",
  "AddToScheme",
  "ListOptions",
  "WatchEvent",
  "Status",
  "Two-words",
  "StatusApplyConfiguration",
];
const GROUP_VERSIONS = [
  "aux.io/con",
  "go.mod/main",
  "3d.io/internal",
  "a.go/type",
  "a.io/v1-test",
  "b.io/apply",
  "c.io/typed",
];

/** Pieces of what gofmt reformats, or what vet reads, in a comment. */
const MARKUP = [
  ...[
    "\n",
    "\n",
    "\n\n",
    "\n\n",
    " ",
    "  ",
    "\t",
    "\u00a0",
    "\r",
    "Title",
    "word",
    ".",
    "- ",
    "1. ",
  ],
  ...["# ", "`", "``", "'", "''", "[a]", "[a]: http://example.com", "{", "}", "\\", "*/", "//"],
  ...["+build x", "go:build x", "go:embed x", "line a.go:1", "Deprecated: ", "É"],
];
const descriptions = fc.sample(textOf(MARKUP, 14), { seed: 1, numRuns: 1500 });

const VALUES = object({
  at: time,
  cpu: quantity,
  limits: mapOf(quantity),
  times: list({ ...time, nullable: true }),
  bytes: { type: "string", format: "byte" },
  count: whole,
  flag: { type: "boolean" },
  tags: list(text),
  ports: list({ "x-kubernetes-int-or-string": true }),
  deep: mapOf(list(mapOf(object({ tags: list(text), cpu: quantity })))),
  holes: mapOf({ ...object({ count: whole }), nullable: true }),
  maybe: { ...list(text), nullable: true },
  anything: { "x-kubernetes-preserve-unknown-fields": true, nullable: true },
  small: { ...whole, format: "int32", enum: [1, 2 ** 40, 1.5, "one"] },
});

const crds = crdFolder(
  widget(VALUES, { kind: "Values" }),
  widget(object(each(KEYS, { ...text, enum: [...KEYS] })), { kind: "Keys" }),
  widget(undefined, { kind: "Root", versions: [{ root: object(each(ROOT_KEYS, text)) }] }),
  ...KINDS.map((kind) => widget(text, { kind })),
  ...GROUP_VERSIONS.map((path) => path.split("/")).map(([group, name]) =>
    widget(text, { group, versions: [{ name }] }),
  ),
  widget(
    object(
      Object.fromEntries(
        descriptions.map((description, n) => [`f${n}`, object({}, { description })]),
      ),
    ),
    { kind: "Prose", group: "prose.io" },
  ),
);
const sources = [crds, ...caseNames.map((name) => join(cases, name, "crd.yaml"))];
const resource = (kind, rest, apiVersion = "acme.io/v1") => ({ apiVersion, kind, ...rest });

describe("the cases, and awkward names and values", () => {
  const out = scratch();
  const folder = join(out, "go");
  beforeAll(async () => {
    await generateTarget("go", [...sources, "--option", "go-module=example.com/m"], out);
    addRoundTrip(folder);
  });

  test("are formatted, vet, and need only apimachinery in a tidy module", async () => {
    expect(await gofmtComplaints(folder)).toBe("");
    await go(folder, "vet", "./...");
    await go(folder, "mod", "tidy", "-diff");
    const { Require } = JSON.parse(await go(folder, "mod", "edit", "-json"));
    const direct = Require.filter((module) => !module.Indirect).map((module) => module.Path);
    expect(direct).toEqual(["k8s.io/apimachinery"]);
  });

  test("round-trip to equal JSON", async () => {
    const api = await loadApi(sources);
    const specs = [
      {},
      { count: 0, flag: false, tags: [], limits: {}, bytes: "", maybe: [], anything: {} },
      { maybe: null, anything: null, holes: { a: null, b: { count: 0 } }, bytes: "aGk=" },
      { at: "2024-01-02T03:04:05Z", cpu: "500m", limits: { memory: "1Gi" }, anything: [null, 1.5] },
      {
        at: "2024-01-02T03:04:05.678+02:00",
        cpu: 2,
        limits: { a: "0.5", b: "1024Mi", c: 2 ** 40 },
      },
      { at: "0001-01-01T00:00:00Z", times: [null, "2024-01-02T03:04:05.5Z"] },
      { deep: { a: [{ b: { tags: ["c"], cpu: "1000m" } }, {}], d: [] } },
    ];
    const objects = [
      ...caseNames
        .flatMap((name) => documentsAt(join(cases, name, "valid.yaml")))
        .map((each) => withoutDroppedNulls(api, each)),
      ...specs.map((spec) => resource("Values", { spec })),
      resource("Keys", { spec: Object.fromEntries(KEYS.map((key) => [key, key])) }),
      resource("Keys", { spec: {} }),
      resource("Root", { ...each(ROOT_KEYS, "own"), metadata: { name: "meta" } }),
      ...KINDS.map((kind) => resource(kind, { spec: "" })),
      ...GROUP_VERSIONS.map((apiVersion) => resource("Widget", { spec: "" }, apiVersion)),
    ];
    expect(await roundTrip(folder, objects)).toEqual(objects);
  });

  test("an edit replaces only what it changes, strict decoding sees all, and an apply sends what was set", async () => {
    const main = readFileSync(join(root, "tests/support/go-edit/main.go"));
    writeFiles(folder, { "edit/main.go": main });
    expect(await gofmtComplaints(join(folder, "edit"))).toBe("");
    // The serializers need more of apimachinery's dependencies than the module itself does.
    await go(folder, "vet", "-mod=mod", "./edit");
    expect((await go(folder, "run", "./edit")).trimEnd().split("\n")).toEqual([
      '{"anything":9007199254740993,"at":"2024-01-02T03:04:05.6+02:00","cpu":"1500m","maybe":["set"]}',
      '{"anything":null,"count":1}',
      expect.stringMatching(/^cpu: quantities must match/),
      "2024-04-27 09:00:00.5 +0000 UTC 5368709120",
      '{"at":"2024-05-01t12:00:00,5+99:00","limits":{"a":"0.5","b":"2"},"ports":[2,5368709120,1]}',
      "true",
      '{"count":2,"holes":{"b":{"newer":2}},"newer":{"a":1}}',
      '2 true strict decoding error: unknown field "metadata.nam", duplicate field "spec.cpu", unknown field "spec.deep.a[0].b.cpus", unknown field "spek"',
      "2 false <nil>",
      expect.stringMatching(/unknown field "cpus" <nil>$/),
      '{"kind":"Values","apiVersion":"acme.io/v1","metadata":{"name":"a","namespace":"b","labels":{"c":"d"}},"spec":{"count":0,"holes":{"e":null},"tags":[]}}',
      '{"metadata":{"name":"a"}}',
    ]);
  });
});

test("an OpenAPI document's groups import each other", async () => {
  const source = join(root, "specs/1.34.json.gz");
  const folder = await generateTarget("go", [source]);
  expect(await gofmtComplaints(folder)).toBe("");
  await go(folder, "vet", "-gcflags=./...=-N -l -dwarf=false", "./...");
});
