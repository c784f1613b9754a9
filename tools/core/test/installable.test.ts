import { expect, test } from "vitest";
import { crdFolder, sampleCrd, text } from "../../../tests/support/crds.js";
import { readPartsWithCrds } from "../src/sources/load.js";

const labels = {
  "kustomize.toolkit.fluxcd.io/name": "infra",
  "helm.toolkit.fluxcd.io/namespace": "prod-eu",
  "argocd.argoproj.io/instance": "prod-eu",
};
const authored = { "argocd.argoproj.io/sync-options": "ServerSideApply=true" };
const annotations = {
  "argocd.argoproj.io/tracking-id": "prod-eu:a/b:c/d",
  ours: "kept",
  ...authored,
};

test.each([
  ["an export", { uid: "1" }, { ours: "kept" }],
  ["an export that was tidied", {}, { ours: "kept", ...authored }],
])("%s loses Argo CD's and Flux's marks", async (_, server, kept) => {
  const crd = sampleCrd("Bolt", "acme.io", { size: text });
  const marked = { ...crd, metadata: { ...crd.metadata, ...server, labels, annotations } };
  const { crds } = await readPartsWithCrds([crdFolder(marked)], {});
  expect(crds[0].metadata).toEqual({ name: "bolts.acme.io", annotations: kept });
});
