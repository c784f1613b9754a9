import { expect, test } from "vitest";
import { crdFolder, object, sampleCrd, text } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { typeOf } from "../src/model/query.js";
import { crdsOfXrd } from "../src/sources/crossplane/xrd.js";
import { Node } from "../src/sources/io/node.js";
import { loadApi } from "../src/sources/load.js";

const xrd = (version, spec = {}, size = text) => ({
  apiVersion: `apiextensions.crossplane.io/${version}`,
  kind: "CompositeResourceDefinition",
  metadata: { name: "xbuckets.acme.io" },
  spec: {
    group: "acme.io",
    names: { kind: "XBucket", plural: "xbuckets" },
    versions: [
      {
        name: "v1",
        served: true,
        referenceable: true,
        schema: { openAPIV3Schema: object({ spec: object({ size }) }) },
      },
    ],
    ...spec,
  },
});

async function kindsOf(...documents) {
  const api = await loadApi([crdFolder(...documents)]);
  const kinds = api.kinds.filter(({ listOf }) => !listOf);
  const specOf = (kind) =>
    Object.keys(api.types).find((id) => api.types[id].name === `${kind}Spec`);
  return Object.fromEntries(
    kinds.map(({ kind, resource }) => [
      kind,
      {
        namespaced: resource.scope === "Namespaced",
        spec: typeOf(api, specOf(kind)).fields.map(({ name }) => name),
      },
    ]),
  );
}

test("a v2 XRD is namespaced unless it says otherwise, with Crossplane's fields in one place", async () => {
  const spec = ["crossplane", "size"];
  expect(await kindsOf(xrd("v2"))).toEqual({ XBucket: { namespaced: true, spec } });
  expect(await kindsOf(xrd("v2", { scope: "Cluster" }))).toEqual({
    XBucket: { namespaced: false, spec },
  });
});

test("a v1 XRD defines a cluster-wide composite and a namespaced claim", async () => {
  const having = (...names) => expect.arrayContaining(["size", "compositionRef", ...names]);
  expect(await kindsOf(xrd("v1", { claimNames: { kind: "Bucket", plural: "buckets" } }))).toEqual({
    XBucket: { namespaced: false, spec: having("claimRef", "resourceRefs") },
    Bucket: { namespaced: true, spec: having("compositeDeletePolicy", "resourceRef") },
  });
});

test("the CRD itself counts where it is given beside its XRD", async () => {
  const kinds = await kindsOf(xrd("v2"), sampleCrd("XBucket", "acme.io", { real: text }));
  expect(kinds.XBucket.spec).toEqual(["real"]);
});

test("a fault is reported at its line in the XRD", async () => {
  const content = JSON.stringify(xrd("v2", {}, { type: 7 }), null, 1);
  const line = content.split("\n").findIndex((each) => each.includes('"type": 7')) + 1;
  await expect(loadApi([scratch({ "x.json": content })])).rejects.toThrow(`x.json:${line}:`);
});

test("an XRD keeps what Crossplane keeps, and nothing else", () => {
  const rules = [{ rule: "self.metadata.name != 'a'" }];
  const scale = { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" };
  const conversion = { strategy: "None" };
  const given = xrd("v2", { conversion });
  const [version] = given.spec.versions;
  Object.assign(version, {
    subresources: { scale },
    selectableFields: [{ jsonPath: ".spec.size" }],
  });
  Object.assign(version.schema.openAPIV3Schema, { "x-kubernetes-validations": rules, anyOf: [{}] });
  const { spec } = crdsOfXrd(new Node(given, { file: "x" }))[0].value;
  const [{ schema, ...others }] = spec.versions;
  expect(spec.conversion).toEqual(conversion);
  expect(others).toEqual({
    name: "v1",
    served: true,
    storage: true,
    subresources: { status: {}, scale },
  });
  expect(schema.openAPIV3Schema["x-kubernetes-validations"]).toEqual(rules);
  expect(schema.openAPIV3Schema.anyOf).toBeUndefined();
});

test.each([
  [{ versions: [{ name: "v1", served: true, referenceable: true }] }, "without a schema"],
  [
    { claimNames: { kind: "Bucket", plural: "xbuckets" } },
    "claimNames.plural: Crossplane takes no",
  ],
])("an XRD that Crossplane refuses is refused: %j", async (spec, cause) => {
  await expect(kindsOf(xrd("v1", spec))).rejects.toThrow(cause);
});
