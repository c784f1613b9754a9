import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { exactInteger, parseJson, stringifyJson } from "@kindsmith/models";
import { createClient } from "@kindsmith/models/client";
import { lossless } from "@kindsmith/models/client-node";
import * as k8s from "@kindsmith/models/v1.34";
import { validate } from "@kindsmith/models/validate";
import { parseYaml, stringifyYaml } from "@kindsmith/models/yaml";
import { CustomObjectsApi, KubeConfig, NetworkingV1Api } from "@kubernetes/client-node";
import { beforeAll, expect, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { sampleCrd } from "../support/crds.js";
import { root } from "../support/paths.js";
import { UserProject } from "../support/projects.js";

const server = useApiServer("1.34");
const project = new UserProject();
const fixture = (name) => join(root, "tests/fixtures/large-integers", name);
const load = (subpath) =>
  createRequire(join(project.folder, "out/models/package.json"))(`@acme/apis${subpath}`);
const config = new KubeConfig();
const namespace = "default";
const pathOf = (plural) => `/apis/acme.io/v1/namespaces/${namespace}/${plural}`;
const storedSpec = async (plural, name) =>
  parseJson((await server.request("GET", `${pathOf(plural)}/${name}`)).text).spec;
const resource = (Kind) =>
  createClient(config, { fieldManager: "test" }).resource(Kind, { namespace });

const BOUNDED = {
  any: { type: "integer" },
  either: { "x-kubernetes-int-or-string": true },
  largest: { type: "integer", maximum: 2n ** 63n - 1n },
  least: { type: "integer", minimum: -(2n ** 63n) },
  rounded: { type: "integer", maximum: 2n ** 53n + 1n },
  below: { type: "number", maximum: 2n ** 60n, exclusiveMaximum: true },
  listed: { type: "integer", enum: [2n ** 53n + 1n] },
  even: { type: "integer", multipleOf: 2 },
  ruled: { type: "integer", "x-kubernetes-validations": [{ rule: "self > 9007199254740992" }] },
};

beforeAll(async () => {
  project.write({ "bounded.json": stringifyJson(sampleCrd("Bound", "acme.io", BOUNDED)) });
  const sources = [fixture("big.yaml"), fixture("odd.yaml"), "bounded.json"];
  await project.must("generate", ...sources, "--name", "@acme/apis", "--out", "out");
  config.loadFromFile(server.kubeconfig);
  const definitions = createClient(config, { fieldManager: "test" });
  for (const crd of load("/crds").crds) {
    await definitions.resource(k8s.V1CustomResourceDefinition).apply(crd);
  }
  await server.kubectl(["wait", "--for=condition=Established", "crd", "--all"]);
});

test("the exported CRD's defaults arrive whole, and a program reads and writes such integers", async () => {
  const bigs = resource(load("/acme.io/v1").V1Big);
  const free = { id: exactInteger("-9223372036854775808") };
  const created = await bigs.create({
    metadata: { name: "a", finalizers: ["a.io/b"] },
    spec: { free },
  });
  const expected = { free, id: 9007199254740993n, limit: 9223372036854775807n };
  expect({ ...created.spec }).toEqual(expected);

  await bigs.update("a", (big) => {
    big.metadata.finalizers = [];
    big.spec.id = exactInteger(BigInt(big.spec.id) + 2n);
  });
  expected.id = 9007199254740995n;
  expect(await storedSpec("bigs", "a")).toEqual(expected);

  for await (const { object } of bigs.watch()) {
    expect({ ...object.spec }).toEqual(expected);
    await server.kubectl(["replace", "-f", "-"], {
      input: stringifyYaml(object).replace("995", "997"),
    });
    break;
  }
  expect(await storedSpec("bigs", "a")).toEqual({ ...expected, id: 9007199254740997n });
});

test("whatever the server stores is listed and written back as it was", async () => {
  const lines = readFileSync(fixture("odd-objects.jsonl"), "utf8").trim().split("\n");
  const times = ["2024-05-01T12:00:00 5+99:99", "0000-01-01T00:00:00Ztail"];
  lines.push(
    ...times.map((at, index) => lines[0].replace("o1", `t${index}`).replace(/2024[^"]*/, at)),
  );
  for (const line of lines) {
    expect((await server.request("POST", pathOf("odds"), line)).status).toBe(201);
  }
  const odds = resource(load("/acme.io/v1").V1Odd);
  expect((await odds.list()).items).toHaveLength(lines.length);
  const theirs = lossless(config.makeApiClient(CustomObjectsApi), load(""));
  for (const { metadata, spec } of lines.map(parseJson)) {
    const { name } = metadata;
    await odds.update(name, (odd) => {
      odd.spec.note = "ours";
    });
    expect(await storedSpec("odds", name)).toEqual({ ...spec, note: "ours" });

    const place = { group: "acme.io", version: "v1", plural: "odds", namespace, name };
    const body = await theirs.getNamespacedCustomObject(place);
    body.spec.note = "theirs";
    await theirs.replaceNamespacedCustomObject({ ...place, body });
    expect(await storedSpec("odds", name)).toEqual({ ...spec, note: "theirs" });
  }
});

test("validate gives the server's verdict at the edges of 53 and 64 bits", async () => {
  const edges = [2n ** 53n, 2n ** 60n, 2n ** 63n, -(2n ** 63n)];
  const values = [1n, ...edges.flatMap((edge) => [edge - 1n, edge, edge + 1n])];
  const cases = values.flatMap((value) => [
    ...Object.keys(BOUNDED).map((field) => [
      load("/validate").validate,
      load("/acme.io/v1").V1Bound,
      pathOf("bounds"),
      `{ ${field}: ${value} }`,
    ]),
    [
      validate,
      k8s.V1Pod,
      "/api/v1/namespaces/default/pods",
      `{ containers: [{ name: a, image: a }], tolerations: [{ key: a, effect: NoExecute, tolerationSeconds: ${value} }] }`,
    ],
  ]);
  const differing = [];
  for (const [judge, Kind, path, spec] of cases) {
    const { apiVersion, kind } = Kind;
    const [object] = parseYaml(
      `{ apiVersion: ${apiVersion}, kind: ${kind}, metadata: { name: a }, spec: ${spec} }`,
    );
    const { status } = await server.request("POST", `${path}?dryRun=All`, stringifyJson(object));
    const passes = judge(Kind, object).every(({ severity }) => severity !== "error");
    if (passes !== (status === 201)) differing.push(`${spec}: ${status}`);
  }
  expect(differing).toEqual([]);
});

test("a snapshot keeps the digits, and does not differ from the files", async () => {
  await project.must("snapshot", "--kubeconfig", server.kubeconfig, "--out", "cluster.json.gz");
  const text = gunzipSync(readFileSync(join(project.folder, "cluster.json.gz"))).toString();
  expect(text).toContain('"default":9007199254740993');
  const sides = ["cluster.json.gz", fixture("big.yaml")];
  const { stdout } = await project.run("diff", ...sides, "--group", "acme.io", "--format", "json");
  const names = new Set(parseJson(stdout).changes.map(({ change }) => change));
  expect([...names]).toEqual(["kind-removed"]);
});

test("a clone of a NetworkPolicy keeps its from in client-node, and loses it when it is deleted", async () => {
  const from = [{ ipBlock: { cidr: "10.0.0.0/8" } }];
  const ports = [{ port: 80, protocol: "TCP" }];
  const policy = new k8s.V1NetworkPolicy({
    metadata: { name: "a" },
    spec: { ingress: [{ from, ports }] },
  });
  const body = structuredClone(policy);
  await config.makeApiClient(NetworkingV1Api).createNamespacedNetworkPolicy({ namespace, body });
  const policies = resource(k8s.V1NetworkPolicy);
  const clone = structuredClone(await policies.get("a"));
  expect(clone.spec.ingress[0].from).toEqual(from);
  delete clone.spec.ingress[0].from;
  expect((await policies.replace(clone)).spec.ingress[0].from).toBeUndefined();
});
