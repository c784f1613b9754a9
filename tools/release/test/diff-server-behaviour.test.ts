// Between embedded minors, a note is breaking only if the server changed, and not just its spec.

import { embeddedApi } from "@kindsmith/core/sources/snapshot/embedded";
import { expect, test } from "vitest";
import { diffApis } from "../src/diff/diff-apis.js";
import { changeNotes } from "../src/diff/notes.js";

const diffs = new Map();

/** The changes that came with a minor at one place, such as `CronJob.spec`. */
function changesAt(minor, place) {
  const previous = `1.${minor.split(".")[1] - 1}`;
  if (!diffs.has(minor)) diffs.set(minor, diffApis(embeddedApi(previous), embeddedApi(minor)));
  return diffs
    .get(minor)
    .changes.filter(({ type, path }) => [type, path].filter(Boolean).join(".") === place)
    .filter(({ bump, change }) => bump !== "patch" && change !== "deprecated");
}

test.each([
  ["1.34", "MutatingWebhook.reinvocationPolicy", "The server allows the same values"],
  ["1.35", "MutatingWebhook.reinvocationPolicy", "The server allows the same values"],
  ["1.35", "RuleWithOperations.scope", "The server allows the same values"],
  ["1.31", "PodIP.ip", "already refused"],
  ["1.36", "CronJob.spec", "already refused"],
  ["1.37", "Deployment.spec", "already refused"],
  ["1.31", "ValidatingAdmissionPolicyList.items", "Only the server writes lists"],
  ["1.34", "NetworkPolicySpec.podSelector", "still always sends it"],
  ["1.37", "DeploymentCondition.type", "still always sends it"],
  ["1.36", "PodCertificateRequestSpec.stubPKCS10Request", "may be left out"],
  ["1.35", "Toleration.operator", "Readers should expect"],
  ["1.37", "CSINode", "Existing requests work as before"],
])("%s breaks no one at %s", (minor, place, reason) => {
  const changes = changesAt(minor, place);
  expect(changes).not.toEqual([]);
  for (const change of changes) {
    expect(change).toMatchObject({ breaking: false, reason: expect.stringContaining(reason) });
  }
});

test.each([
  ["1.31", "PodResourceClaim.source", ["writers", "readers"]],
  // It used to be refused when empty, and is now empty beside `firstAvailable`.
  ["1.33", "DeviceRequest.deviceClassName", ["readers"]],
  ["1.34", "ResourceClaimStatus.devices", ["readers"]],
])("%s at %s still breaks %j", (minor, place, breaks) => {
  expect(changesAt(minor, place)[0].breaks).toEqual(breaks);
});

test("Status, which 1.30's spec gives two groups, is no new kind in 1.31", () => {
  const [old, next] = [embeddedApi("1.30"), embeddedApi("1.31")];
  for (const { changes } of [diffApis(old, next), diffApis(next, old)]) {
    expect(changes.filter(({ type, bump }) => type === "Status" && bump !== "patch")).toEqual([]);
  }
  expect(next).toEqual(embeddedApi("1.31"));
});

test("a field that comes or goes behind a feature gate names it", () => {
  for (const minor of ["1.35", "1.36"]) {
    expect(changesAt(minor, "PodSpec.workloadRef")[0].message).toContain(
      "Feature gate: `GenericWorkload`.",
    );
  }
});

test("a type that different kinds hold in different versions is not told under one of them", () => {
  const [{ groups }] = changeNotes({ changes: changesAt("1.35", "DeviceTaint.effect") }).sections;
  expect(groups).toMatchObject([{ lead: "Part of DeviceTaintRule and ResourceSlice." }]);
});
