import { spawn } from "node:child_process";
import { join } from "node:path";
import { decode, encode, parseJson } from "@kindsmith/models";
import { lossless } from "@kindsmith/models/client-node";
import { Quantity } from "@kindsmith/models/quantity";
import * as oldModels from "@kindsmith/models/v1.30";
import * as models from "@kindsmith/models/v1.34";
import { parseYaml, stringifyYaml } from "@kindsmith/models/yaml";
import * as client from "@kubernetes/client-node";
import fc from "fast-check";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { root } from "../support/paths.js";

const server = useApiServer("1.34");
const config = new client.KubeConfig();
beforeAll(() => config.loadFromFile(server.kubeconfig));

const namespace = "default";
const MICRO = "2024-05-01T12:00:05.123456Z";
const labels = { app: "web" };
const deploymentSpec = (container = {}) => ({
  selector: { matchLabels: labels },
  template: {
    metadata: { labels },
    spec: { containers: [{ name: "web", image: "web", ...container }] },
  },
});

/** Each gives the class, client-node's API and method suffix, and the fields for a given name. */
const KINDS = [
  [
    models.V1Deployment,
    client.AppsV1Api,
    "NamespacedDeployment",
    () => ({ spec: deploymentSpec() }),
  ],
  [
    models.V1NetworkPolicy,
    client.NetworkingV1Api,
    "NamespacedNetworkPolicy",
    () => ({
      spec: { podSelector: {}, ingress: [{ from: [{ ipBlock: { cidr: "10.0.0.0/8" } }] }] },
    }),
  ],
  [
    models.V1LimitRange,
    client.CoreV1Api,
    "NamespacedLimitRange",
    () => ({ spec: { limits: [{ type: "Container", default: { cpu: "500m" } }] } }),
  ],
  [
    models.V1Lease,
    client.CoordinationV1Api,
    "NamespacedLease",
    () => ({ spec: { renewTime: MICRO } }),
  ],
  [
    models.EventsV1Event,
    client.EventsV1Api,
    "NamespacedEvent",
    () => ({
      eventTime: MICRO,
      series: { count: 2, lastObservedTime: MICRO },
      regarding: { kind: "Pod", name: "web", namespace },
      reportingController: "example.com/test",
      reportingInstance: "test",
      action: "Test",
      reason: "Tested",
      type: "Normal",
    }),
  ],
  [
    models.V1CustomResourceDefinition,
    client.ApiextensionsV1Api,
    "CustomResourceDefinition",
    (group) => {
      const port = { "x-kubernetes-int-or-string": true, default: 80, enum: [80, "http"] };
      const ports = {
        type: "array",
        "x-kubernetes-list-type": "atomic",
        items: { "x-kubernetes-int-or-string": true },
      };
      const openAPIV3Schema = {
        type: "object",
        "x-kubernetes-preserve-unknown-fields": true,
        "x-kubernetes-validations": [{ rule: "has(self.port)" }],
        properties: { port, ports },
      };
      const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema } }];
      return {
        spec: { group, scope: "Cluster", names: { kind: "Thing", plural: "things" }, versions },
      };
    },
  ],
];

async function held(Kind, name) {
  const base = Kind.group ? `/apis/${Kind.apiVersion}` : "/api/v1";
  const scope = Kind.scope === "Namespaced" ? `/namespaces/${namespace}` : "";
  return (await server.request("GET", `${base}${scope}/${Kind.plural}/${name}`)).json;
}

function typedCalls(api, suffix) {
  return {
    create: (body) => api[`create${suffix}`]({ namespace, body, fieldValidation: "Strict" }),
    read: ({ metadata: { name } }) => api[`read${suffix}`]({ namespace, name }),
    replace: (body) =>
      api[`replace${suffix}`]({
        namespace,
        name: body.metadata.name,
        body,
        fieldValidation: "Strict",
      }),
    patch: (body) =>
      api[`patch${suffix}`](
        { namespace, name: body.metadata.name, body, fieldValidation: "Strict" },
        client.setHeaderOptions("Content-Type", client.PatchStrategy.MergePatch),
      ),
  };
}

describe.each([
  ["typed", (Api, suffix) => typedCalls(config.makeApiClient(Api), suffix)],
  ["generic", () => client.KubernetesObjectApi.makeApiClient(config)],
  [
    "typed-lossless",
    (Api, suffix) => typedCalls(lossless(config.makeApiClient(Api), models), suffix),
  ],
  ["generic-lossless", () => lossless(client.KubernetesObjectApi.makeApiClient(config), models)],
])("through the %s client", (way, connect) => {
  test.each(KINDS.map((row) => [row[0].kind, ...row]))(
    "a %s is created, read, replaced and patched",
    async (_, Kind, Api, suffix, fieldsFor) => {
      const api = connect(Api, suffix);
      const fields = fieldsFor(`${way}.example.com`);
      const name = `things.${way}.example.com`;
      const object = new Kind({ metadata: { name }, ...fields });
      await api.create(object);
      expect(await held(Kind, name)).toMatchObject(fields);

      // The server updates a new CRD's status, which makes a replace conflict for a moment.
      await expect
        .poll(
          async () => {
            const read = decode(Kind, await api.read(object));
            read.metadata.labels = { step: "replaced" };
            return decode(Kind, await api.replace(read)).metadata.labels;
          },
          { timeout: 20_000 },
        )
        .toEqual({ step: "replaced" });
      expect(await held(Kind, name)).toMatchObject({
        ...fields,
        metadata: { labels: { step: "replaced" } },
      });

      await api.patch(new Kind({ metadata: { name, labels: { step: "patched" } }, ...fields }));
      expect(await held(Kind, name)).toMatchObject({
        ...fields,
        metadata: { labels: { step: "patched" } },
      });
    },
  );
});

describe("the adapter", () => {
  test("keeps a field that the models do not know", async () => {
    const spec = deploymentSpec();
    spec.template.spec.hostnameOverride = "newer";
    await server.request("POST", "/apis/apps/v1/namespaces/default/deployments", {
      metadata: { name: "newer" },
      spec,
    });
    const apps = lossless(config.makeApiClient(client.AppsV1Api), oldModels);
    const { data: body, httpStatusCode } = await apps.readNamespacedDeploymentWithHttpInfo({
      namespace,
      name: "newer",
    });
    expect([body.constructor, httpStatusCode]).toEqual([oldModels.V1Deployment, 200]);
    body.spec.replicas = 3;
    await apps.replaceNamespacedDeployment({ namespace, name: "newer", body });
    expect((await held(models.V1Deployment, "newer")).spec).toMatchObject({ ...spec, replicas: 3 });
  });

  test("sends what client-node loses or gets wrong in plain literals", async () => {
    const from = [{ podSelector: {} }];
    const networking = lossless(config.makeApiClient(client.NetworkingV1Api), models);
    const body = {
      metadata: { name: "plain" },
      spec: { ingress: [{ from }, { _from: from }], future: undefined },
    };
    await networking.createNamespacedNetworkPolicy({ namespace, body });
    expect((await held(models.V1NetworkPolicy, "plain")).spec.ingress).toEqual([
      { from },
      { from },
    ]);

    const leases = config.makeApiClient(client.CoordinationV1Api);
    const lease = {
      namespace,
      body: { metadata: { name: "plain" }, spec: { renewTime: new Date(0) } },
    };
    await expect(leases.createNamespacedLease(lease)).rejects.toMatchObject({ code: 400 });
    await lossless(leases, models).createNamespacedLease(lease);
    const patch = [{ op: "add", path: "/spec/holderIdentity", value: "me" }];
    const patched = await lossless(leases, models).patchNamespacedLease({
      namespace,
      name: "plain",
      body: patch,
    });
    expect(encode(patched).spec).toEqual({
      holderIdentity: "me",
      renewTime: "1970-01-01T00:00:00.000000Z",
    });
  });

  test("leaves errors, subresources and deletes working", async () => {
    const apps = lossless(config.makeApiClient(client.AppsV1Api), models);
    const where = { namespace, name: "scaled" };
    await expect(apps.readNamespacedDeployment(where)).rejects.toMatchObject({ code: 404 });
    await apps.createNamespacedDeployment({
      namespace,
      body: { metadata: where, spec: deploymentSpec() },
    });
    const scale = await apps.replaceNamespacedDeploymentScale({
      ...where,
      body: { metadata: where, spec: { replicas: 2 } },
    });
    expect([scale.constructor, scale.spec.replicas]).toEqual([models.V1Scale, 2]);
    const status = await apps.deleteNamespacedDeployment({
      ...where,
      body: { propagationPolicy: "Background" },
    });
    expect(status.status).toBe("Success");
  });
});

test("quantities have the server's value and canonical text", async () => {
  const texts = fc.sample(fc.stringMatching(/^[1-9]\d{0,3}(\.\d{1,3})?([kMGT]|[KMGT]i|e\d)?$/), {
    seed: 1,
    numRuns: 300,
  });
  // A device's capacity is one of the few quantities that the server does not round.
  const devices = texts.map((value, n) => ({ name: `d${n}`, capacity: { size: { value } } }));
  let rewritten = 0;
  for (let start = 0; start < devices.length; start += 100) {
    const spec = {
      driver: "example.com",
      allNodes: true,
      pool: { name: "p", resourceSliceCount: 1 },
      devices: devices.slice(start, start + 100),
    };
    const { json, text } = await server.request(
      "POST",
      "/apis/resource.k8s.io/v1/resourceslices?dryRun=All",
      { metadata: { name: "q" }, spec },
    );
    expect(json.kind, text).toBe("ResourceSlice");
    json.spec.devices.forEach(({ capacity }, n) => {
      const given = texts[start + n];
      // The server echoes some texts that are not canonical.
      if (capacity.size.value === given) return;
      expect(String(Quantity.parse(given)), given).toBe(capacity.size.value);
      rewritten++;
    });
  }
  expect(rewritten).toBeGreaterThan(50);
});

test("YAML is read as kubectl reads it, and kubectl reads ours", async () => {
  const scalars = [
    ...fc.sample(fc.stringMatching(/^[-+]?[0-9._xXoObBeE]{1,6}$/), { seed: 1, numRuns: 2000 }),
    ..."y n Yes NO oN off null ~ = 2024-01-01 2024-01-01T00:00:00Z 12:30:45 0644 1_000 .5 1e400".split(
      " ",
    ),
  ];
  const head = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a, labels: {a: b}}\n";
  const merges =
    "base: &b {p: 1, q: 1}\nmerged: {p: 2, <<: *b, q: 3}\nmany: {<<: [{p: 5}, *b]}\nyes: key\n";
  const text = `${head}${merges}values:\n${scalars.map((scalar) => `- ${scalar}\n`).join("")}`;
  const kubectl = async (input) =>
    parseJson(
      (
        await server.kubectl(["label", "--local", "--overwrite", "-f", "-", "a=b", "-o", "json"], {
          input,
        })
      ).stdout,
    );
  const labelled = (object) => ({
    ...object,
    values: object.values.map((value, n) => [scalars[n], value === 0 ? 0 : value]),
  });
  expect(labelled(parseYaml(text)[0])).toEqual(labelled(await kubectl(text)));
  const object = { ...parseYaml(head)[0], values: scalars };
  expect(await kubectl(stringifyYaml(object))).toEqual(object);
});

test("the example controller follows the Deployments of a namespace", async () => {
  await server.request("POST", "/api/v1/namespaces", { metadata: { name: "team" } });
  const deployments = "/apis/apps/v1/namespaces/team/deployments";
  const deploy = (name, replicas, requests) =>
    server.request("POST", deployments, {
      metadata: { name },
      spec: { ...deploymentSpec({ resources: { requests } }), replicas },
    });
  await deploy("listed", 3, { cpu: "100m", memory: "512Mi" });
  const controller = spawn(
    process.execPath,
    [join(root, "examples/controller/quota-report.mjs"), "team"],
    {
      env: { ...process.env, KUBECONFIG: server.kubeconfig },
      stdio: ["ignore", "ignore", "inherit"],
    },
  );
  onTestFinished(() => controller.kill());
  const report = () =>
    expect.poll(
      async () =>
        (await server.request("GET", "/api/v1/namespaces/team/configmaps/quota-report")).json.data,
      { timeout: 60_000 },
    );

  await report().toEqual({ deployments: "1", cpu: "300m", memory: "1536Mi" });
  await deploy("watched", 1, { cpu: "0.7", memory: "0.5Gi" });
  await report().toEqual({ deployments: "2", cpu: "1", memory: "2Gi" });
  await server.request("DELETE", `${deployments}/listed`);
  await report().toEqual({ deployments: "1", cpu: "700m", memory: "512Mi" });
});
