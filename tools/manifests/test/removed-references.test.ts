import { formatPath } from "@kindsmith/validate";
import { expect, test } from "vitest";
import { removedReferences } from "../src/removed-references.js";

const role = (apiGroups, resources) => ["Role", { rules: [{ apiGroups, resources }] }];
const webhook = (apiVersions) => [
  "ValidatingWebhookConfiguration",
  { webhooks: [{ rules: [{ apiGroups: ["batch"], apiVersions, resources: ["cronjobs"] }] }] },
];

test.each([
  [
    role(["extensions"], ["ingresses/status"]),
    [
      "rules[0].apiGroups[0]: ingresses/status left extensions in Kubernetes 1.22; use networking.k8s.io",
    ],
  ],
  [
    role(["apps", "extensions"], ["*"]),
    ["rules[0].apiGroups[1]: the group extensions was removed in Kubernetes 1.22"],
  ],
  [
    role(["policy"], ["poddisruptionbudgets", "podsecuritypolicies"]),
    ["rules[0].apiGroups[0]: podsecuritypolicies left policy in Kubernetes 1.25"],
  ],
  [role(["", "*", "apps", "example.com"], ["deployments", "endpoints", "*"]), []],
  [role("extensions", null), []],
  [
    webhook(["v1beta1"]),
    [
      "webhooks[0].rules[0].apiGroups[0]: cronjobs left batch/v1beta1 in Kubernetes 1.25; use batch/v1",
    ],
  ],
  [webhook(["v1beta1", "v1"]), []],
  [
    [
      "HorizontalPodAutoscaler",
      { spec: { scaleTargetRef: { apiVersion: "extensions/v1beta1", kind: "Deployment" } } },
    ],
    [
      "spec.scaleTargetRef.apiVersion: Deployment left extensions/v1beta1 in Kubernetes 1.16; use apps/v1",
    ],
  ],
  [
    ["Pod", { metadata: { ownerReferences: [{ apiVersion: "apps/v1", kind: "ReplicaSet" }, 1] } }],
    [],
  ],
])("%j", ([kind, object], expected) => {
  const found = removedReferences(object, kind, "1.34");
  expect(found.map(({ steps, message }) => `${formatPath(steps)}: ${message}`)).toEqual(expected);
});

test("a version is fine until the minor that removes it", () => {
  const paramKind = { apiVersion: "flowcontrol.apiserver.k8s.io/v1beta3", kind: "FlowSchema" };
  const count = (minor) =>
    removedReferences({ spec: { paramKind } }, "ValidatingAdmissionPolicy", minor).length;
  expect([count("1.31"), count("1.32")]).toEqual([0, 1]);
});
