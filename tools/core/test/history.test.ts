import { embeddedApi, embeddedMinors, removalOf, versionsOfKind } from "@kindsmith/codegen";
import { FEATURE_GATES as featureGates } from "@kindsmith/validate/internal";
import { expect, test } from "vitest";
import { kindsInApi, kindsInHistory } from "../../../tests/support/history.js";

test.each(embeddedMinors())("the history table lists exactly what %s serves", (minor) => {
  expect(kindsInHistory(minor)).toEqual(kindsInApi(embeddedApi(minor)));
});

test("the table says nothing of minors after the newest embedded one", () => {
  expect(kindsInHistory("1.999")).toEqual(kindsInHistory(embeddedMinors().at(-1)));
});

test.each([
  ["extensions/v1beta1 Deployment", "1.34", "1.16", "apps/v1 Deployment"],
  ["extensions/v1beta1 DeploymentList", "1.34", "1.16", "apps/v1 DeploymentList"],
  ["extensions/v1beta1 Ingress", "1.22", "1.22", "networking.k8s.io/v1 Ingress"],
  ["extensions/v1beta1 PodSecurityPolicy", "1.21", "1.16", "policy/v1beta1 PodSecurityPolicy"],
  ["extensions/v1beta1 PodSecurityPolicy", "1.25", "1.16", undefined],
  ["events.k8s.io/v1beta1 Event", "1.30", "1.25", "events.k8s.io/v1 Event"],
  ["batch/v2alpha1 CronJob", "1.30", "1.21", "batch/v1 CronJob"],
  ["settings.k8s.io/v1alpha1 PodPreset", "1.30", "1.20", undefined],
  [
    "resource.k8s.io/v1alpha2 ResourceSlice",
    "1.32",
    "1.31",
    "resource.k8s.io/v1beta1 ResourceSlice",
  ],
  ["resource.k8s.io/v1alpha2 ResourceClass", "1.34", "1.31", "resource.k8s.io/v1 DeviceClass"],
  [
    "autoscaling/v2beta1 HorizontalPodAutoscaler",
    "1.30",
    "1.25",
    "autoscaling/v2 HorizontalPodAutoscaler",
  ],
])("%s in %s", (old, minor, removedIn, replacement) => {
  const [apiVersion, kind] = replacement?.split(" ") ?? [];
  expect(removalOf(...old.split(" "), minor)).toEqual({
    removedIn,
    replacement: replacement && { apiVersion, kind },
  });
});

test.each([
  ["apps/v1", "Deployment", "1.34"],
  ["flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", "1.31"],
  ["apps/v2", "Deployment", "1.34"],
  ["example.com/v1beta1", "Ingress", "1.34"],
  ["v1", "constructor", "1.34"],
])("%s %s is no removal in %s", (...question) => {
  expect(removalOf(...question)).toBeUndefined();
});

test("a kind's versions follow it between groups, the preferred first", () => {
  expect(versionsOfKind("extensions/v1beta1", "Ingress")).toEqual([
    { apiVersion: "networking.k8s.io/v1", kind: "Ingress", since: "1.19" },
    { apiVersion: "networking.k8s.io/v1beta1", kind: "Ingress", since: "1.15", removedIn: "1.22" },
    { apiVersion: "extensions/v1beta1", kind: "Ingress", since: "1.15", removedIn: "1.22" },
  ]);
});

test("a custom kind does not take the history of a built-in one with its name", () => {
  expect(versionsOfKind("serving.knative.dev/v1", "Service")).toEqual([]);
});

test("a feature gate's name holds nothing else from its Go comment", () => {
  const names = Object.values(featureGates).flatMap(Object.keys);
  expect(names).toContain("PodCertificateProjection");
  expect(names.filter((name) => !/^\w+$/.test(name))).toEqual([]);
});
