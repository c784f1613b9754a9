import { join } from "node:path";
import { embeddedApi, moduleOf, typeOf } from "@kindsmith/codegen";
import { asPulumiSeesIt } from "@kindsmith/targets/pulumi/official-sdk";
import { describe, expect, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { scratch, writeFiles } from "../support/paths.js";
import { generatePulumi, recordExample, revealed } from "../support/pulumi.js";
import { mustKindsmith, typeErrors } from "../support/run.js";

const server = useApiServer("1.34");
const api = embeddedApi("1.34");

function collectionOf({ group, version, resource }, namespace) {
  const scope = resource.scope === "Namespaced" ? `/namespaces/${namespace}` : "";
  return `${group ? `/apis/${group}` : "/api"}/${version}${scope}/${resource.plural}`;
}

/** Sends an object as the provider does, by server-side apply. */
function apply(object, query = "&dryRun=All") {
  const module = object.apiVersion === "v1" ? "core/v1" : object.apiVersion;
  const kind = api.kinds.find((each) => moduleOf(each) === module && each.kind === object.kind);
  const path = `${collectionOf(kind, object.metadata.namespace)}/${object.metadata.name}`;
  const parameters = `fieldManager=pulumi&force=true&fieldValidation=Strict${query}`;
  return server.request("PATCH", `${path}?${parameters}`, object, "application/apply-patch+yaml");
}

test("the server accepts everything that the example registers", async () => {
  // A dry run still needs the namespace, and the object that the patch changes.
  await server.kubectl(["create", "namespace", "shop"]);
  await server.kubectl(["create", "deployment", "coredns", "-n", "kube-system", "--image", "dns"]);

  const answers = {};
  for (const { type, name, inputs } of await recordExample()) {
    // The provider names an object that has no name.
    const object = { ...revealed(inputs), metadata: { name, ...inputs.metadata } };
    const { status, text, json, headers } = await apply(object);
    expect(status, `${type} ${name}: ${text}`).toBeLessThan(300);
    expect(headers.warning ?? "").not.toMatch(/unknown|deprecated/);
    answers[type.split(":")[2]] = json;
  }
  expect(Object.keys(answers).sort()).toEqual([
    "ConfigMap",
    "Deployment",
    "DeploymentPatch",
    "HorizontalPodAutoscaler",
    "Ingress",
    "Job",
    "Namespace",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "Secret",
    "Service",
    "StatefulSet",
    "StorageClass",
  ]);
  expect(answers.Secret.data).toEqual({ POSTGRES_PASSWORD: btoa("correct horse") });
  expect(answers.DeploymentPatch.spec).toMatchObject({
    replicas: 3,
    template: { spec: { containers: [{ image: "dns" }] } },
  });
});

test("the server refuses an object without an argument that we require beyond the spec", async () => {
  const stricter = asPulumiSeesIt(api);
  const required = (from, id) => typeOf(from, id).fields.filter((field) => field.required);
  const kinds = api.kinds.filter(
    ({ type }) => required(stricter, type).length > required(api, type).length,
  );
  expect(kinds.map(({ kind }) => kind)).toContain("Deployment");
  for (const kind of kinds) {
    const name = kind.kind === "IPAddress" ? "192.0.2.1" : "empty";
    const path = `${collectionOf(kind, "default")}?dryRun=All`;
    const { status, text } = await server.request("POST", path, { metadata: { name } });
    expect([status, text], kind.type).toEqual([422, expect.stringMatching(/spec|data/)]);
  }
});

describe("a snapshot of a 1.21 server", () => {
  const old = useApiServer("1.21");

  test("gives the classes and types of API versions that have since gone", async () => {
    const snapshot = join(scratch(), "cluster.json.gz");
    await mustKindsmith(["snapshot", "--kubeconfig", old.kubeconfig, "--out", snapshot]);
    const { folder, load } = await generatePulumi([snapshot]);
    expect(load("extensions/v1beta1").Ingress.__pulumiType).toBe(
      "kubernetes:extensions/v1beta1:Ingress",
    );
    writeFiles(folder, {
      "old.ts": `import type { input, output } from "@acme/apis/types";
        export * from "@acme/apis";
        export type Gone = [
          input.events.v1beta1.Event,
          input.extensions.v1beta1.IngressSpecPatch,
          output.storage.v1alpha1.VolumeAttachment,
        ];`,
    });
    expect(await typeErrors(folder, ["old.ts"])).toBe("");
  });
});
