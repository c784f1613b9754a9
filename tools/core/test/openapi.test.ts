import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { kindsOf } from "../../../tests/support/apis.js";
import { sampleCrd } from "../../../tests/support/crds.js";
import { root, scratch } from "../../../tests/support/paths.js";
import { loadApi } from "../src/sources/load.js";
import { embeddedApi, embeddedMinors } from "../src/sources/snapshot/embedded.js";
import { writeSnapshot } from "../src/sources/snapshot/snapshot.js";

const TIME = "io.k8s.apimachinery.pkg.apis.meta.v1.Time";

/** One group's document, in either dialect. */
function document(dialect, group, specFields = {}) {
  const prefix = dialect === 2 ? "#/definitions/" : "#/components/schemas/";
  const ref = (key) =>
    dialect === 2 ? { $ref: prefix + key } : { allOf: [{ $ref: prefix + key }] };
  const gvk = { group, version: "v1", kind: "Gadget" };
  const definitions = {
    [TIME]: { type: "string", format: "date-time" },
    [`io.k8s.api.${group}.v1.Gadget`]: {
      type: "object",
      "x-kubernetes-group-version-kind": [gvk],
      properties: {
        kind: { type: "string" },
        spec: { ...ref(`io.k8s.api.${group}.v1.GadgetSpec`), description: "The wish." },
      },
    },
    [`io.k8s.api.${group}.v1.GadgetSpec`]: {
      type: "object",
      required: ["mode"],
      properties: {
        at: ref(TIME),
        mode: { type: "string", enum: ["On", "Off"], ...(dialect === 3 && { default: "" }) },
        ...specFields,
      },
    },
  };
  const get = { "x-kubernetes-action": "list", "x-kubernetes-group-version-kind": gvk };
  const paths = { [`/apis/${group}/v1/namespaces/{namespace}/gadgets`]: { get } };
  return dialect === 2
    ? { swagger: "2.0", paths, definitions }
    : { openapi: "3.0.0", paths, components: { schemas: definitions } };
}

const load = (...contents) => {
  const text = (content) => (content.length ? content : JSON.stringify(content, null, 1));
  return loadApi([scratch(Object.fromEntries(contents.map((c, i) => [`${i}.json`, text(c)])))]);
};

const snapshotOf = (parts) =>
  writeSnapshot({
    server: { gitVersion: "v1.29.3-eks-1" },
    openapi: [document(2, "toys")],
    discovery: { "toys/v1": { resources: [{ name: "gadgets", verbs: ["list", "get"] }] } },
    warnings: { "toys/v1/Gadget": "toys/v1 Gadget is deprecated" },
    crds: [sampleCrd()],
    ...parts,
  });

test("v2 and v3 give the same model", async () => {
  const api = await load(document(2, "toys"));
  expect(await load(document(3, "toys"))).toEqual(api);
  expect(api.kinds[0].resource).toMatchObject({ plural: "gadgets", scope: "Namespaced" });
  expect(api.types["toys/v1/Gadget"].fields[1]).toMatchObject({ description: "The wish." });
  expect(api.types["toys/v1/GadgetSpec"].fields).toEqual([
    { name: "at", shape: { type: "time" } },
    { name: "mode", shape: { type: "string", enum: ["On", "Off"] }, required: true },
  ]);
});

test("several documents and CRDs make one API, in any order", async () => {
  const parts = [document(3, "toys"), document(3, "tools"), document(2, "toys"), sampleCrd()];
  const api = await load(...parts);
  expect(kindsOf(api)).toEqual(["acme.io/v1/Widget", "tools/v1/Gadget", "toys/v1/Gadget"]);
  expect(JSON.stringify(await load(...parts.toReversed()))).toBe(JSON.stringify(api));
});

test("a CRD replaces the lossy form of its own kind, and no other kind of its group", async () => {
  const published = document(2, "acme.io");
  expect(kindsOf(await load(published, sampleCrd()))).toEqual([
    "acme.io/v1/Gadget",
    "acme.io/v1/Widget",
  ]);
  const api = await load(published, sampleCrd("Gadget"));
  expect(api.types["acme.io/v1/GadgetSpec"].fields.map(({ name }) => name)).toEqual(["size"]);
  expect(api.operations).toEqual([]);
});

test.each([
  [
    /0\.json:\d+:\d+: at definitions\[".*GadgetSpec"\]\.properties\.x\.\$ref: #\/definitions\/Gone is not defined/,
    [document(2, "toys", { x: { $ref: "#/definitions/Gone" } })],
  ],
  [/0\.json:1:101: invalid JSON: .*cut short/, [JSON.stringify(document(2, "toys")).slice(0, 100)]],
  [/at swagger: expected OpenAPI version 2.0 or 3/, [{ swagger: "1.2" }]],
  [/defines no object types/, [{ openapi: "3.0.0" }]],
  [/found no CustomResourceDefinition, OpenAPI document or snapshot/, [{ name: "x" }]],
  [
    /1\.json.* is defined differently at .*0\.json/,
    [document(2, "toys"), document(2, "toys", { more: { type: "string" } })],
  ],
  [/version 1, not 2; upgrade kindsmith/, [{ format: "kindsmith-snapshot", formatVersion: 2 }]],
  [/are two APIs/, [snapshotOf({}), snapshotOf({ crds: [] })]],
  [/are two APIs/, [snapshotOf({}), document(3, "tools")]],
])("refuses with %s", async (message, contents) => {
  await expect(load(...contents)).rejects.toThrow(message);
});

test("a snapshot gives its minor, verbs, deprecations and CRDs", async () => {
  const api = await load(snapshotOf({}), sampleCrd("Extra"));
  expect(api.kubernetes).toBe("1.29");
  expect(kindsOf(api)).toEqual(["acme.io/v1/Extra", "acme.io/v1/Widget", "toys/v1/Gadget"]);
  expect(api.kinds.at(-1)).toMatchObject({
    resource: { verbs: ["get", "list"] },
    deprecated: "toys/v1 Gadget is deprecated",
  });
});

test("groups take only those CRDs from a snapshot", async () => {
  const folder = scratch({
    "s.json.gz": snapshotOf({ crds: [sampleCrd(), sampleCrd("B", "b.io")] }),
  });
  expect(kindsOf(await loadApi([folder], { groups: ["b.io"] }))).toEqual(["b.io/v1/B"]);
});

test("a snapshot's bytes do not depend on the order of keys", () => {
  expect(snapshotOf({ server: { a: 1, b: 2 } })).toEqual(snapshotOf({ server: { b: 2, a: 1 } }));
});

test("the embedded snapshots are those that their provenance names", () => {
  const specs = join(root, "specs");
  const found = readdirSync(specs)
    .filter((file) => file.endsWith(".gz"))
    .map((file) => {
      const bytes = readFileSync(join(specs, file));
      const { gitVersion, gitCommit } = JSON.parse(gunzipSync(bytes)).server;
      const sha256 = createHash("sha256").update(bytes).digest("hex");
      const madeFrom = gitCommit ? "server" : "go-modules";
      const module = `k8s.io/api@${gitVersion.replace("v1.", "v0.")}`;
      const modules = expect.objectContaining({ [module]: expect.stringMatching(/^h1:/) });
      return { file, sha256, kubernetes: gitVersion, madeFrom, commit: gitCommit, modules };
    });
  expect(JSON.parse(readFileSync(join(specs, "provenance.json"), "utf8"))).toEqual(found);
  expect(found.map(({ file }) => file)).toEqual(
    embeddedMinors().map((minor) => `${minor}.json.gz`),
  );
});

test("an embedded minor is what its snapshot reads as", async () => {
  expect(await loadApi([join(root, "specs/1.31.json.gz")])).toEqual(embeddedApi("1.31"));
});
