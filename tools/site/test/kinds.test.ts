import { expect, test } from "vitest";
import { counterpartOf, documentedKinds, otherVersions } from "../src/content/kinds/catalog";
import { fieldTree } from "../src/content/kinds/field-tree";
import { pathOf } from "../src/shared/addresses";
import { filterFields, locate } from "../src/ui/tree/tree-paths";
import { examplesOf, kindOf, kubernetes, minor } from "./support";

function nodeAt(version, id, path) {
  const edition = minor(version);
  const nodes = fieldTree(kubernetes.editions, edition, kindOf(edition, id), () => undefined);
  const step = (node, name) => nodes[node.fields.find((field) => field.name === name).node];
  return path.split(".").reduce(step, nodes[0]);
}
const fieldOf = (node, name) => node.fields.find((field) => field.name === name);

test("a field tells when it came, changed and went", () => {
  const claim = nodeAt("1.30", "core/v1/Pod", "spec.resourceClaims");
  expect(fieldOf(claim, "source").history).toMatchObject([{ version: "1.31", change: "removed" }]);
  expect(fieldOf(claim, "name").history).toBeUndefined();
  expect(fieldOf(nodeAt("1.34", "apps/v1/StatefulSet", "spec"), "serviceName").history).toEqual([
    {
      version: "1.33",
      change: "changed",
      text: "No longer marked as required.",
    },
  ]);
  expect(fieldOf(nodeAt("1.34", "core/v1/Pod", "spec"), "resources").history).toMatchObject([
    { version: "1.32", change: "added" },
  ]);
});

test("a field shows its feature gate, and the values that its spec lost", () => {
  const { facts } = fieldOf(nodeAt("1.34", "core/v1/Pod", "spec"), "resources");
  expect(facts).toContainEqual(["Feature gate", "PodLevelResources"]);
  const id = "admissionregistration.k8s.io/v1/MutatingWebhookConfiguration";
  const policy = fieldOf(nodeAt("1.34", id, "webhooks"), "reinvocationPolicy");
  expect(policy).toMatchObject({ values: ["IfNeeded", "Never"], history: undefined });
});

test("the fields of a new field have no history of their own", () => {
  const image = nodeAt("1.34", "core/v1/Pod", "spec.volumes.image");
  expect(image.fields.map(({ history }) => history)).toEqual([undefined, undefined]);
});

test("a field that went names the fields that came in its place", () => {
  expect(nodeAt("1.34", "core/v1/Pod", "spec.resourceClaims").absent).toEqual([
    {
      name: "source",
      change: "removed",
      version: "1.31",
      seenIn: { label: "1.30", href: "/v1.30/core/v1/Pod/" },
      successors: ["resourceClaimName", "resourceClaimTemplateName"],
    },
  ]);
});

test("a removed version of a kind leads to its replacement, and a removed kind to the list", () => {
  const old = minor("1.30");
  const flow = kindOf(old, "flowcontrol.apiserver.k8s.io/v1beta3/FlowSchema");
  expect(counterpartOf(flow, minor("1.31")).missing).toBeUndefined();
  expect(counterpartOf(flow, minor("1.34"))).toMatchObject({
    href: "/v1.34/flowcontrol.apiserver.k8s.io/v1/FlowSchema/",
    missing: { replaced: true, notice: expect.stringContaining("removed in 1.32") },
  });
  const context = kindOf(old, "resource.k8s.io/v1alpha2/PodSchedulingContext");
  expect(counterpartOf(context, minor("1.34"))).toMatchObject({
    href: "/v1.34/",
    missing: { replaced: false },
  });
});

test("a kind links to its other API versions, in the last minor that has them", () => {
  const edition = minor("1.34");
  const flow = kindOf(edition, "flowcontrol.apiserver.k8s.io/v1/FlowSchema");
  expect(otherVersions(kubernetes, edition, flow)).toEqual([
    {
      label: "flowcontrol.apiserver.k8s.io/v1beta3",
      href: "/v1.31/flowcontrol.apiserver.k8s.io/v1beta3/FlowSchema/",
      note: "until 1.31",
    },
  ]);
});

test("a field is described as the server treats it in that place", () => {
  const podOf = (id) => nodeAt("1.34", id, "spec.template.spec");
  expect(fieldOf(podOf("apps/v1/Deployment"), "restartPolicy")).toMatchObject({
    values: ["Always"],
    required: undefined,
    facts: [["Default", '"Always"']],
  });
  expect(fieldOf(podOf("batch/v1/Job"), "restartPolicy")).toMatchObject({
    values: ["OnFailure", "Never"],
    required: true,
  });
  const container = (path) => nodeAt("1.34", "core/v1/Pod", `spec.containers${path}`);
  expect(container("").fields.slice(0, 3)).toMatchObject([
    { name: "image", required: true },
    { name: "name", required: true },
    { required: undefined },
  ]);
  const isRefused = (probe) => fieldOf(container(probe), "terminationGracePeriodSeconds").forbidden;
  expect([isRefused(".readinessProbe"), isRefused(".livenessProbe")]).toEqual([true, undefined]);
});

test("the validator takes every value that the tree offers, and misses every required field", () => {
  const edition = minor("1.34");
  const faults = [];
  let tried = 0;
  for (const { kind, manifest } of examplesOf(edition)) {
    const nodes = fieldTree([edition], edition, kind, () => undefined);
    const errors = () => edition.validate(kind, manifest).filter((p) => p.severity === "error");
    const visit = (node, object, path) => {
      for (const field of node.fields) {
        const [value, at] = [object[field.name], `${path}.${field.name}`];
        if (value === undefined) {
          if (field.required) faults.push(`${at} is not required`);
          continue;
        }
        for (const offered of field.type === "string" ? (field.values ?? []) : []) {
          object[field.name] = offered === '""' ? "" : offered;
          const refusal = errors().find(
            (p) => p.path.endsWith(field.name) && /enum|supported/.test(p.code),
          );
          if (refusal) faults.push(`${at}: ${refusal.message}`);
        }
        delete object[field.name];
        if (field.required && errors().length === 0) faults.push(`${at} may be left out`);
        const isMissed = errors().some(
          (p) => p.code === "required" && p.path.endsWith(`.${field.name}`),
        );
        if (isMissed && !field.required && !field.mayBeRequired) faults.push(`${at} has no mark`);
        object[field.name] = value;
        tried++;
        if (field.node === undefined || field.type.startsWith("map")) continue;
        for (const item of [value].flat()) visit(nodes[field.node], item, at);
      }
    };
    visit(nodes[0], manifest, kind.type);
  }
  expect(faults).toEqual([]);
  expect(tried).toBeGreaterThan(500);
});

test.each([
  ["batch/v1/CronJob", "spec.jobTemplate", "spec", "required"],
  ["rbac.authorization.k8s.io/v1/Role", "rules", "apiGroups", "required"],
  ["rbac.authorization.k8s.io/v1/ClusterRole", "rules", "apiGroups", "mayBeRequired"],
  ["core/v1/Service", "spec", "ports", "mayBeRequired"],
  ["core/v1/Pod", "metadata", "name", "mayBeRequired"],
])("%s marks %s.%s as %s", (id, path, name, mark) => {
  const { required, mayBeRequired } = fieldOf(nodeAt("1.34", id, path), name);
  expect({ required, mayBeRequired }).toEqual({ [mark]: true });
});

test.each([
  [
    "rbac.authorization.k8s.io/v1/ClusterRoleBinding",
    "subjects",
    "namespace",
    "`kind` is `ServiceAccount`",
  ],
  [
    "coordination.k8s.io/v1beta1/LeaseCandidate",
    "spec",
    "emulationVersion",
    "`strategy` is `OldestEmulationVersion`",
  ],
  ["batch/v1/Job", "spec", "selector", "`manualSelector` is `true`"],
  ["core/v1/PersistentVolume", "spec", "nodeAffinity", "`local` is set"],
])("%s says that %s.%s is demanded when %s", (id, path, name, condition) => {
  const { mayBeRequired, remarks } = fieldOf(nodeAt("1.34", id, path), name);
  expect(mayBeRequired).toBe(true);
  expect(remarks.join().replace(/<\/?code>/g, "`")).toContain(` it when ${condition}.`);
});

test("a RoleBinding's subject may leave out the namespace that a ClusterRoleBinding's needs", () => {
  const subject = nodeAt("1.34", "rbac.authorization.k8s.io/v1/RoleBinding", "subjects");
  expect(fieldOf(subject, "namespace").mayBeRequired).toBeUndefined();
});

test("in every kind, each field that the validator misses in an empty object has a mark", () => {
  const edition = minor("1.34");
  const faults = [];
  let marked = 0;
  for (const kind of documentedKinds(edition)) {
    const nodes = fieldTree([edition], edition, kind, () => undefined);
    const visit = (trail, steps) => {
      const { fields } = nodes[trail.at(-1)];
      const manifest = steps.reduceRight((inner, step) => (step ? { [step]: inner } : [inner]), {});
      const problems = edition.validate(kind, manifest).filter(({ code }) => code === "required");
      for (const { name, node, type, required, mayBeRequired } of fields) {
        const at = [...steps, name];
        if (problems.some((each) => each.steps.join() === at.join())) {
          if (required || mayBeRequired) marked++;
          else faults.push(`${kind.type} ${at.join(".")}`);
        }
        if (node === undefined || trail.includes(node)) continue;
        const inside = type.endsWith("[]") ? [0] : type.startsWith("map") ? ["key"] : [];
        visit([...trail, node], [...at, ...inside]);
      }
    };
    visit([0], []);
  }
  expect(faults).toEqual([]);
  expect(marked).toBeGreaterThan(2000);
});

test.each([
  ["#spec.containers[0].image", ["spec", "containers", "image"]],
  ["#spec.containers[].resources.limits.memory", ["spec", "containers", "resources", "limits"]],
  ["#metadata.labels[%22a.io/b:c%22]", ["metadata", "labels"]],
])("the anchor %s is a field's", (hash, found) => {
  const edition = minor("1.34");
  const nodes = fieldTree([edition], edition, kindOf(edition, "core/v1/Pod"), () => undefined);
  expect(locate(nodes, pathOf(hash))).toEqual({ found });
  expect(filterFields(nodes, "containers[0].image").matching).toContain("spec.containers.image");
  expect(locate(nodes, pathOf("#spec.hostname.x")).missing).toBe("x");
});
