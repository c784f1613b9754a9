import { basename, dirname, join, relative } from "node:path";
import { configJsonSchema } from "@kindsmith/core/config/json-schema";
import { loadConfig } from "@kindsmith/core/config/load";
import { tagged } from "@kindsmith/core/sources/arguments";
import { CATALOG, gitSourceOf, projectsFor } from "@kindsmith/core/sources/catalog/catalog";
import { packFiles, unpackFiles } from "@kindsmith/core/sources/git/content";
import { matchingTags } from "@kindsmith/core/sources/git/tags";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import { planPackages } from "@kindsmith/targets/generate/plan";
import { loadProjects } from "@kindsmith/targets/generate/projects";
import Ajv from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { crdWith, UserProject } from "../../../tests/support/projects.js";

const fitsSchema = new Ajv({ strict: true }).compile(configJsonSchema());
const crds = { "a.json": crdWith("Lamp", "a"), "b.json": crdWith("Desk", "b") };
const configOf = (settings, files = crds) =>
  loadConfig(
    join(scratch({ ...files, "k.json": JSON.stringify({ version: 1, ...settings }) }), "k.json"),
  );
const one = (source) => ({ packages: [{ name: "a", sources: [source] }] });

test("each package has its own sources, and inherits the settings that it does not give", async () => {
  const settings = {
    out: "out",
    standalone: true,
    targets: ["models", "pulumi"],
    sources: ["a.json"],
    packages: [
      { name: "@acme/lamps", sources: ["a.json"] },
      { name: "desks", sources: ["b.json"], targets: ["python"], standalone: false, out: "py" },
    ],
  };
  expect(fitsSchema({ version: 1, ...settings })).toBe(true);
  const config = configOf(settings);
  const planned = (await planPackages(config)).map(({ folder, plan }) =>
    [
      relative(join(config.file, ".."), folder),
      plan.name,
      plan.standalone,
      plan.apis[0].api.kinds[0].kind,
    ].join(" "),
  );
  expect(planned).toEqual([
    "out/models kubernetes-apis true Lamp",
    "out/pulumi kubernetes-apis-pulumi true Lamp",
    "out/lamps/models @acme/lamps true Lamp",
    "out/lamps/pulumi @acme/lamps-pulumi true Lamp",
    "py/python desks false Desk",
  ]);
});

test("one target of one package keeps its name and its folder", async () => {
  const project = new UserProject();
  const packages = ["a", "b"].map((name) => ({ name: `@acme/${name}`, sources: [`${name}.json`] }));
  const config = { version: 1, out: "out", targets: ["models", "json-schema"], packages };
  project.write({ ...crds, "kindsmith.config.json": JSON.stringify(config) });
  expect(await project.must("generate", "--package", "b", "--target", "json-schema")).toMatch(
    /^Read 1 kind .*\nWrote @acme\/b-json-schema in out\/b\/json-schema .*\n$/,
  );
});

test.each([
  [
    { packages: ["a", "a-pulumi"].map((name) => ({ name, sources: ["a.json"] })) },
    "two packages would be called a-pulumi",
  ],
  [
    { sources: ["a.json"], packages: [{ name: "models", sources: ["b.json"] }] },
    "would be written into the folder of",
  ],
])("packages may not collide: %j", async (settings, message) => {
  const config = configOf({ out: "out", targets: ["models", "pulumi"], ...settings });
  await expect(planPackages(config)).rejects.toThrow(message);
});

test("top-level sources are the minors, each named project, and the rest", async () => {
  const releases = ["a", "b"].map((name, n) => ({ version: `v${n}`, sources: [`${name}.json`] }));
  const sources = ["1.31", "a.json", { name: "home", releases }, "1.30"];
  const projects = await loadProjects(configOf({ name: "@acme/apis", sources }));
  expect(
    projects.map(({ name, releases }) => [name, releases.map(({ version }) => version)]),
  ).toEqual([
    ["kubernetes", ["1.30", "1.31"]],
    ["apis", [undefined]],
    ["home", ["v0", "v1"]],
  ]);
  const { packages } = await projects[2].releases[0].generate({ out: scratch(), name: "old" });
  expect(packages).toMatchObject([{ target: "models", name: "old" }]);
  expect((await projects[2].releases[1].load()).kinds[0].kind).toBe("Desk");
});

test.each([
  [{ packages: [{ name: "a" }] }, "at packages[0].sources: expected a list with at least one"],
  [one({ git: "." }), "at packages[0].sources[0].paths"],
  [one({ git: ".", paths: ["a/../../b"] }), "expected a path inside the repository"],
  [one({ git: ".", paths: ["a"], ref: "a", tags: "v*" }), 'give "ref" or "tags", not both'],
  [one({ git: ".", paths: ["a"], since: "v1" }), 'this limits "tags"'],
  [one({ helm: "chart", value: {} }), "value: unknown setting"],
  [one({ catalog: "keda", version: 2.1 }), "expected a string"],
])("the reader and the schema both refuse %j", (settings, message) => {
  expect(() => configOf(settings)).toThrow(message);
  expect(fitsSchema({ version: 1, ...settings })).toBe(false);
});

test.each([
  [{ packages: ["@a/x", "@b/x"].map((name) => ({ name, sources: ["a"] })) }, "share a folder"],
  [{ packages: [{ name: "../a", sources: ["a"] }] }, "cannot be the package's name"],
  [one({ helm: "chart", version: "1.0.0" }), "has only one version"],
  [one({ catalog: "flux" }), "did you mean flux-helm or flux-image-automation or "],
])("the reader refuses %j", (settings, message) => {
  expect(() => configOf(settings)).toThrow(message);
});

test.each([
  ["keda@v2.17.0", { catalog: "keda", version: "v2.17.0" }],
  ["crd@v2.yaml", undefined],
  ["keda", undefined],
  [
    "oci://registry.test:5000/a/b:1.0.0",
    { helm: "oci://registry.test:5000/a/b", version: "1.0.0" },
  ],
  [
    "helm:https://charts.test/b@1.0.0",
    { helm: "https://charts.test", chart: "b", version: "1.0.0" },
  ],
  [
    "helm:https://me:a@charts.test/b@1?t=a/b",
    { helm: "https://me:a@charts.test?t=a/b", chart: "b", version: "1" },
  ],
  ["https://charts.test/b-1.0.0.tgz", { helm: "https://charts.test/b-1.0.0.tgz" }],
  ["kustomize:git:main:crd", { revision: "git:main:crd", built: true }],
])("the argument %s", (text, expected) => {
  const { form, ...source } = tagged(text);
  expect(form === "files" ? undefined : source).toEqual(expected);
});

test.each([
  ["v*", "v1.10.0 v1.9.0 v2.0.0-rc.1 api/v3.0.0 v1.9.1+build", "v1.9.0 v1.9.1+build v1.10.0"],
  ["v2.*", "v2.0.0-rc.10 v2.0.0-rc.2 v2.0.0-beta.3", "v2.0.0-beta.3 v2.0.0-rc.2 v2.0.0-rc.10"],
  ["k8s-op-*", "k8s-op-0.10.0 k8s-op-0.2.0 v9.0.0", "k8s-op-0.2.0 k8s-op-0.10.0"],
  ["api/v*", "api/v1.0.0 v2.0.0", "api/v1.0.0"],
])("the tags that match %s", (pattern, tags, expected) => {
  expect(matchingTags(tags.split(" "), pattern).join(" ")).toBe(expected);
});

test("a catalogue version is spelt as the project's tags are", () => {
  const refOf = (catalog, version) => gitSourceOf({ catalog, version }).ref;
  expect(refOf("knative-serving", "v1.19.0")).toBe("knative-v1.19.0");
  expect(refOf("strimzi", "v0.45.0")).toBe("0.45.0");
  expect(refOf("keda", "2.17.0")).toBe("v2.17.0");
  expect(() => refOf("keda", "v1.0.0")).toThrow("from v2.8.0 on");
  for (const [name, { tags, since }] of CATALOG) {
    expect(matchingTags([refOf(name, since)], tags, since), name).toHaveLength(1);
  }
});

test.each([
  ["argoproj.io/Rollout cert-manager.io/Issuer acme.io/Lamp", "argo-rollouts cert-manager"],
  ["gateway.networking.k8s.io/HTTPRoute", "gateway-api"],
  ["karpenter.sh/NodePool karpenter.k8s.aws/EC2NodeClass", "karpenter"],
  ["s3.aws.upbound.io/Bucket", "crossplane-aws"],
  ["cilium.io/CiliumNode cilium.io/CiliumNetworkPolicy cilium.io/TracingPolicy", "cilium tetragon"],
  ["acme.io/Lamp", ""],
])("the kinds %s are those of: %s", (names, expected) => {
  const kinds = names
    .split(" ")
    .map((name) => ({ apiVersion: `${dirname(name)}/v1`, kind: basename(name) }));
  expect([...projectsFor(kinds).keys()].sort().join(" ")).toBe(expected);
});

test("cached files come back as they were", () => {
  const file = fc.record({
    name: fc.string({ unit: "grapheme" }),
    bytes: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  });
  const property = fc.property(fc.array(file), (files) => {
    expect(unpackFiles(packFiles(files))).toEqual(files);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['{ "version": 2 }', "reads version 1, not 2"],
  [
    '{\n<<<<<<< HEAD\n"a": 1\n=======\n>>>>>>> b\n}',
    "lock:2: this is the mark of a merge conflict",
  ],
  [
    '{ "version": 1, "sources": [{ "source": {}, "pins": [{ "checksum": "../x" }] }] }',
    "at sources[0].pins[0].checksum",
  ],
])("a lock that holds %s is refused", (text, message) => {
  const folder = scratch({ "kindsmith.lock": text });
  expect(() => new Lock(join(folder, "kindsmith.config.json"))).toThrow(message);
  expect(new Lock(join(folder, "other.json")).file).toBe(join(folder, "other.kindsmith.lock"));
});
