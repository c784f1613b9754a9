import { embeddedApi } from "@kindsmith/core/sources/snapshot/embedded";
import { describe, expect, test } from "vitest";
import { apiOf } from "../../../tests/support/apis.js";
import { list, object, text, whole, widget } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { kindsmith } from "../../../tests/support/run.js";
import { changeNotes, diffApis, notesAsMarkdown, notesAsText } from "../src/diff/index.js";

describe("Kubernetes 1.30 to 1.31", () => {
  const { bump, changes } = diffApis(embeddedApi("1.30"), embeddedApi("1.31"));
  const about = (type, path) => changes.filter((c) => c.type === type && c.path === path);

  test("a shared type's change stands once, with the kinds that it reaches", () => {
    expect(bump).toBe("major");
    const found = about("PodResourceClaim", "source");
    expect(found).toMatchObject([{ change: "field-removed", breaking: true, apiVersion: "v1" }]);
    expect(found[0].kinds).toContainEqual({ apiVersion: "apps/v1", kind: "Deployment" });
    expect(found[0].kinds).not.toContainEqual({ apiVersion: "v1", kind: "PodList" });
    expect(found[0].message).toContain("`resourceClaimName`");
  });

  test("HostIP.ip is newly marked as required, as the server always had it", () => {
    expect(about("HostIP", "ip")).toMatchObject([{ change: "field-required", breaks: [] }]);
  });

  test("a removed kind's types are not listed again", () => {
    const removed = changes.filter(({ change }) => change === "type-removed");
    expect(removed.map(({ type }) => type)).toEqual(["ClaimSource"]);
  });
});

test("a spec that lists no enums is not taken to have dropped them all", () => {
  const bare = embeddedApi("1.34");
  const drop = (shape) => {
    if (shape?.enum?.length > 1 || shape?.enum?.[0]?.includes?.("/") === false) delete shape.enum;
    if (shape) drop(shape.items ?? shape.values);
  };
  for (const type of Object.values(bare.types)) for (const { shape } of type.fields) drop(shape);
  const { bump, caveats } = diffApis(embeddedApi("1.34"), bare);
  expect(bump).toBe("none");
  expect(caveats).toEqual([expect.stringContaining("The new API lists no enums")]);
});

test("a schema that a CRD repeats gives one note across paths, kinds and versions", () => {
  const versions = [{}, { name: "v1beta1" }];
  const api = (extra) => {
    const pod = object({ containers: list(object({ image: text, ...extra })) });
    const spec = object({ main: pod, backup: pod });
    return apiOf(widget(spec, { versions }), widget(spec, { versions, kind: "Gadget" }));
  };
  const diff = diffApis(api({ tty: text }), api({}));
  expect(diff.changes.map(({ version, alsoAt }) => [version, alsoAt.length])).toEqual([
    ["v1", 3],
    ["v1beta1", 3],
  ]);
  expect(notesAsText(changeNotes(diff))).toBe(`BREAKING CHANGES

Gadget and Widget (acme.io/v1, v1beta1)
  - \`spec.backup.containers[].tty\`: Removed.
      Breaks writers and readers. It is refused or dropped on write, and absent on read.
      Example: \`spec.backup.containers[0].tty: example\`.
      Also at \`spec.main.containers[].tty\`.

major: 1 breaking change.
`);
});

describe("what is said of many places stands once", () => {
  const groups = ["fan", "oven", "sink"];
  const api = (versions, spec = object({ a: text })) =>
    apiOf(...groups.map((name) => widget(spec, { group: `${name}.test`, versions })));

  test.each([
    ["Use the next one.", "Deprecated: Use the next one."],
    [undefined, "Deprecated."],
  ])("across groups, with the warning %s", (deprecationWarning, said) => {
    const diff = diffApis(api([{}]), api([{ deprecated: true, deprecationWarning }]));
    expect(notesAsText(changeNotes(diff))).toBe(`DEPRECATIONS

Widget in 3 groups
  Widget (fan.test/v1); Widget (oven.test/v1); Widget (sink.test/v1).
  - ${said}

minor: 1 deprecation.
`);
  });

  test("across the fields of a kind, all of which it names", () => {
    const names = [..."abcdefghijkl"];
    const of = (field) => apiOf(widget(object(Object.fromEntries(names.map((n) => [n, field])))));
    const { sections, summary } = changeNotes(diffApis(of({ ...whole, minimum: 1 }), of(whole)));
    const [note, other] = sections[0].groups[0].notes;
    expect([note.text.match(/(?<=spec\.)\w/g), other]).toEqual([names, undefined]);
    expect(summary).toBe("minor: 12 compatible changes.");
  });
});

test("a promotion is one note that says what to mend", () => {
  const old = apiOf(widget(object({ port: whole }), { versions: [{ name: "v1beta1" }] }));
  const next = apiOf(widget(object({ ports: list(whole) })));
  expect(notesAsMarkdown(changeNotes(diffApis(old, next)))).toBe(`major: 1 breaking change.

## Breaking changes

### Widget (acme.io/v1)

- Promoted from \`v1beta1\` to \`v1\`; \`v1beta1\` is no longer served. The storage version is now \`v1\`.
  - Breaks writers and readers. Requests for the old version fail, and its types are gone.
  - When you move: \`spec.port\`: Removed; likely renamed to \`ports\`, and changed from integer to list of integer.
`);
});

test("text from a spec stays text", () => {
  const description = "`<b>[x](y) @team \u001b[2J\n# *z*";
  const next = object({ a: text, "`<i>": { ...text, description } });
  const notes = changeNotes(diffApis(apiOf(widget(object({ a: text }))), apiOf(widget(next))));
  expect(notesAsMarkdown(notes).trim().split("\n").at(-1)).toBe(
    '- `spec["\\x60<i>"]`: New field (string). \'\\<b>[x\\](y) @\u200bteam \ufffd[2J # \\*z\\*.',
  );
  expect(notesAsText(notes)).not.toContain("\u001b");
});

describe("kindsmith diff", () => {
  const reversed = (value) => {
    if (Array.isArray(value)) return value.map(reversed).reverse();
    if (typeof value !== "object") return value;
    const entries = Object.entries(value).map(([key, member]) => [key, reversed(member)]);
    return Object.fromEntries(entries.reverse());
  };
  const spec = object({ a: { ...text, enum: ["x", "y"] }, b: whole }, { required: ["a", "b"] });
  const crds = [widget(spec, { versions: [{}, { name: "v2" }] }), widget(spec, { kind: "Gadget" })];
  const cwd = scratch({
    "old/1.json": JSON.stringify(crds[0]),
    "old/2.json": JSON.stringify(crds[1]),
    "reordered.yaml": reversed(crds)
      .map((crd) => JSON.stringify(crd))
      .join("\n---\n"),
    "broken.yaml": "a: [\n",
  });

  test.concurrent.each([
    ["1.34", "1.34"],
    ["old", "reordered.yaml"],
  ])("%s and %s give none", async (old, next) => {
    const args = ["diff", old, next, "--format", "json", "--fail-on", "breaking"];
    const { status, stdout } = await kindsmith(args, { cwd });
    expect([status, JSON.parse(stdout)]).toEqual([
      0,
      { version: 1, bump: "none", changes: [], caveats: [] },
    ]);
  });

  test.concurrent.each([
    [[], 0],
    [["--fail-on", "breaking"], 1],
  ])("a breaking change with %j exits with %i", async (flags, status) => {
    const input = JSON.stringify(crds[0]);
    expect(await kindsmith(["diff", "old", "-", ...flags], { cwd, input })).toMatchObject({
      status,
      stdout: expect.stringContaining("Gadget (acme.io/v1)\n  - Removed."),
    });
  });

  test.concurrent.each([
    [["old"], "two APIs"],
    [["-", "-"], "only one"],
    [["old", "old", "--format", "xml"], "--format takes text, markdown, json"],
    [["old", "old", "--fail-on", "minor"], "--fail-on takes breaking"],
    [["old", "broken.yaml"], "broken.yaml:"],
  ])("refuses %j", async (args, cause) => {
    expect(await kindsmith(["diff", ...args], { cwd })).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(cause),
    });
  });
});
