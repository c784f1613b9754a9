import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { convert, encode } from "@kindsmith/models";
import * as helpers from "@kindsmith/models/client";
import * as k8s from "@kindsmith/models/v1.34/core/v1";
import ts from "typescript";
import { expect, test } from "vitest";
import { bundle } from "../../../tests/support/bundle.js";
import { root } from "../../../tests/support/paths.js";

test("a condition's time moves only when its status does", () => {
  const long = "2020-01-01T00:00:00Z";
  const other = { type: "Other", status: "True" };
  const pod = new k8s.V1Pod({
    metadata: { generation: 4 },
    status: { conditions: [{ type: "Ready", status: "False", lastTransitionTime: long }, other] },
  });
  helpers.setCondition(pod, { type: "Ready", status: "False", reason: "Still" });
  expect(encode(pod).status.conditions).toEqual([
    {
      type: "Ready",
      status: "False",
      reason: "Still",
      lastTransitionTime: long,
      observedGeneration: 4,
    },
    other,
  ]);
  const next = helpers.nextCondition(pod, { type: "Ready", status: "True", observedGeneration: 3 });
  expect(next.lastTransitionTime.getUTCFullYear()).toBeGreaterThan(2020);
  expect(next.observedGeneration).toBe(3);
  expect(helpers.findCondition(pod, "Ready").status).toBe("False");
  expect([1, 2].map(() => helpers.removeCondition(pod, "Ready"))).toEqual([true, false]);
  expect(encode(pod).status.conditions).toEqual([other]);
});

test("a finalizer is added and removed once, beside others", () => {
  const pod = new k8s.V1Pod();
  expect(["a", "b", "a"].map((name) => helpers.addFinalizer(pod, name))).toEqual([
    true,
    true,
    false,
  ]);
  expect(["a", "a"].map((name) => helpers.removeFinalizer(pod, name))).toEqual([true, false]);
  expect(pod.metadata.finalizers).toEqual(["b"]);
});

test("an owner is known by its uid", () => {
  const owner = new k8s.V1Service({ metadata: { name: "web", uid: "1" } });
  const plain = helpers.ownerReference(owner, { controller: false });
  const controller = helpers.ownerReference(owner);
  expect(controller).toEqual({
    apiVersion: "v1",
    kind: "Service",
    name: "web",
    uid: "1",
    controller: true,
    blockOwnerDeletion: true,
  });
  const pod = { metadata: { ownerReferences: [plain, controller] } };
  expect(helpers.controllerOf(pod)).toBe(controller);
  expect(helpers.isOwnedBy(pod, { metadata: { name: "web", uid: "2" } })).toBe(false);
  expect(() => helpers.ownerReference(new k8s.V1Service())).toThrow("read it from the server");
});

test("selectors tell labels from fields, and refuse what the server would", () => {
  expect(helpers.formatSelector({ matchLabels: "x" })).toBe("matchLabels=x");
  expect(helpers.matchesSelector(undefined, {})).toBe(false);
  const withOperator = (operator) => ({ matchExpressions: [{ key: "constructor", operator }] });
  expect(helpers.matchesSelector(withOperator("Exists"), {})).toBe(false);
  expect(() => helpers.formatSelector(withOperator("NotIn"))).toThrow("needs values");
  expect(() => helpers.formatSelector(withOperator("Gt"))).toThrow("not an operator");
});

test("convert makes a copy that is what its class promises, or says what is not", () => {
  const container = { name: "a", resources: { limits: { cpu: 2 } }, future: true };
  const template = convert(k8s.V1PodTemplateSpec, { spec: { containers: [container] } });
  expect(template.spec.containers[0]).toBeInstanceOf(k8s.V1Container);
  expect(template.spec.containers[0]).toEqual({
    ...container,
    resources: { limits: { cpu: "2" } },
  });
  expect(convert(k8s.V1PodTemplateSpec, template).spec).not.toBe(template.spec);
  expect(convert(k8s.V1Toleration, undefined)).toBeUndefined();
  expect(() => convert(k8s.V1Toleration, [{ effect: "" }, { operator: "Equals" }])).toThrow(
    '[1].operator: expected one of "Equal", "Exists"',
  );
  expect(() => convert(k8s.V1PodSpec, { containers: [{}] })).toThrow(
    "containers[0].name: this field is required",
  );
  expect(() => convert(k8s.V1Toleration, { key: 1 })).toThrow("key: expected a string");
});

test("a stand-in answers with stored objects, and throws for a call that it was not given", async () => {
  const get = async (name) => helpers.stored(k8s.V1Pod, { metadata: { name } });
  const client = await helpers.stubClient().with(k8s.V1Pod, { get });
  const pod = await client.resource(k8s.V1Pod).get("a");
  expect(pod.metadata).toMatchObject({ namespace: "test", creationTimestamp: expect.any(Date) });
  expect(helpers.ownerReference(pod)).toMatchObject({ kind: "Pod", name: "a" });
  expect(helpers.stored(k8s.V1Node, {}).metadata.namespace).toBeUndefined();
  expect(() => client.resource(k8s.V1Node).get("a")).toThrow("gave Node no stand-in for get");
  expect(() => client.apply({})).toThrow("no stand-in for apply");
});

test("a program's bundle holds only the parts of the client that it imports", async () => {
  const marks = ["leaseTransitions", "KUBERNETES_SERVICE_HOST", "no stand-in"];
  const marksWith = async (name) => {
    const program = `import { ${name} } from "@kindsmith/models/client"; console.log(${name});`;
    const text = await bundle(program, { platform: "node", format: "esm" });
    return marks.filter((mark) => text.includes(mark));
  };
  const names = ["controller", "connect", "stubClient", "createClient"];
  expect(await Promise.all(names.map(marksWith))).toEqual([...marks.map((mark) => [mark]), []]);
});

test("the example operator has no cast, any or non-null assertion", () => {
  const folder = join(root, "examples/operator");
  const { AsExpression, TypeAssertionExpression, AnyKeyword, NonNullExpression } = ts.SyntaxKind;
  const banned = [AsExpression, TypeAssertionExpression, AnyKeyword, NonNullExpression];
  const found = [];
  const visit = (node) => {
    if (banned.includes(node.kind)) found.push(node.getText());
    ts.forEachChild(node, visit);
  };
  const files = readdirSync(folder).filter((name) => name.endsWith(".ts"));
  for (const name of files) {
    visit(ts.createSourceFile(name, readFileSync(join(folder, name), "utf8"), "Latest", true));
  }
  expect([files.length > 0, found]).toEqual([true, []]);
});
