import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { isSecret, pulumi, record, resolved } from "../../../tests/support/pulumi.js";

const require = createRequire(import.meta.url);
const k8s = require("@pulumi/kubernetes");
const { apps, core, networking, storage } = require("@kindsmith/pulumi-types/v1.34");

const { ConfigMap, Secret, SecretPatch, Service } = core.v1;

test("a missing argument is an error that names the resource and the property", async () => {
  const requests = await record(pulumi, () => {
    expect(() => new apps.v1.Deployment("web")).toThrow(
      `Missing required property 'spec' in kubernetes:apps/v1:Deployment "web"`,
    );
    expect(() => new storage.v1.StorageClass("fast", {})).toThrow(/'provisioner'.*"fast"/);
    new apps.v1.DeploymentPatch("web");
  });
  expect(requests.map(({ type }) => type)).toEqual(["kubernetes:apps/v1:DeploymentPatch"]);
});

test("the class sets apiVersion and kind, and sends no status", async () => {
  const args = { apiVersion: "v2", kind: "Other", spec: {}, status: {} };
  const [{ inputs }] = await record(pulumi, () => new Service("a", args));
  expect(inputs).toEqual({ apiVersion: "v1", kind: "Service", spec: {} });
});

test("a model is sent in its wire form, even from an output or a copy", async () => {
  const { V1NetworkPolicy } = require("@kindsmith/models/v1.34/networking.k8s.io/v1");
  const json = {
    metadata: { creationTimestamp: "2024-05-01T12:00:00Z" },
    spec: { ingress: [{ from: [{ podSelector: {} }] }] },
  };
  const { metadata, spec } = new V1NetworkPolicy(json);
  const forms = [spec, structuredClone(spec), Promise.resolve(spec), pulumi.output(spec)];
  const requests = await record(pulumi, () => {
    for (const [index, each] of forms.entries()) {
      new networking.v1.NetworkPolicy(`p${index}`, { metadata, spec: each });
    }
  });
  const expected = { apiVersion: "networking.k8s.io/v1", kind: "NetworkPolicy", ...json };
  expect(requests.map(({ inputs }) => inputs)).toStrictEqual(forms.map(() => expected));
});

test("get reads an object, and its status is an output", async () => {
  const status = { loadBalancer: { ingress: [{ ip: "192.0.2.1" }] } };
  let service = null;
  const requests = await record(
    pulumi,
    () => {
      service = Service.get("dns", "kube-system/kube-dns");
      expect(() => Service.get("dns", undefined)).toThrow(/Missing id .*Service "dns"/);
    },
    { status },
  );
  expect(requests).toMatchObject([{ method: "readResource", id: "kube-system/kube-dns" }]);
  expect(await resolved(service.status.loadBalancer.ingress[0].ip)).toBe("192.0.2.1");
});

test.each([Secret, SecretPatch])("$name keeps its data secret", async (Class) => {
  const args = { data: { a: "YQ==" }, stringData: { b: "b" }, type: "Opaque" };
  const opts = { additionalSecretOutputs: ["type"] };
  const [request] = await record(pulumi, () => new Class("a", args, opts));
  const { data, stringData, type } = request.inputs;
  expect([data, stringData, type].map(isSecret)).toEqual([true, true, false]);
  expect(request.additionalsecretoutputsList).toEqual(["type", "data", "stringData"]);
  expect(opts).toEqual({ additionalSecretOutputs: ["type"] });
});

test("an explicit provider applies, directly and through a parent", async () => {
  const requests = await record(pulumi, () => {
    const provider = new k8s.Provider("staging", { context: "staging" });
    const parent = new pulumi.ComponentResource("my:app:App", "app", {}, { providers: [provider] });
    new ConfigMap("direct", {}, { provider });
    new ConfigMap("inherited", {}, { parent });
    new ConfigMap("default");
  });
  const providers = Object.fromEntries(requests.map(({ name, provider }) => [name, provider]));
  expect(providers).toMatchObject({
    direct: expect.stringContaining("pulumi:providers:kubernetes::staging"),
    inherited: expect.stringContaining("pulumi:providers:kubernetes::staging"),
    // The engine then uses the default provider, which it sets up from `kubernetes:` settings.
    default: "",
  });
});

test("the version is the official SDK's unless the program sets one", async () => {
  const requests = await record(pulumi, () => {
    new ConfigMap("unset", {}, { version: undefined });
    new ConfigMap("set", {}, { version: "4.20.0" });
  });
  expect(Object.fromEntries(requests.map(({ name, version }) => [name, version]))).toEqual({
    unset: require("@pulumi/kubernetes/package.json").version,
    set: "4.20.0",
  });
});

test("isInstance knows a resource of either SDK, and nothing else", async () => {
  await record(pulumi, () => {
    class Settings extends ConfigMap {}
    const made = [new ConfigMap("a"), new k8s.core.v1.ConfigMap("b"), new Settings("c")];
    expect(made.map(ConfigMap.isInstance)).toEqual([true, true, true]);
    expect(made.map(k8s.core.v1.ConfigMap.isInstance)).toEqual([true, true, true]);
    expect(made[0]).toBeInstanceOf(pulumi.CustomResource);
    const others = [new core.v1.ConfigMapPatch("d"), new Secret("e"), null, undefined, "a", {}];
    expect(others.filter(ConfigMap.isInstance)).toEqual([]);
  });
});
