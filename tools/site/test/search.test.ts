import fc from "fast-check";
import { expect, test } from "vitest";
import { searchIndex } from "../src/content/search-index";
import { createSearch } from "../src/search/search";
import { anchorOf, pathOf } from "../src/shared/addresses";
import { kubernetes, minor } from "./support";

const modules = [
  { name: "models/core/v1", href: "/m/", symbols: ["V1ContainerInit", "V1Container"] },
  { name: "pulumi/apps/v1", href: "/p/", symbols: ["Deployment", "DeploymentArgs"] },
  { name: "models/quantity", href: "/q/", symbols: ["Quantity", "Quantity.parse"] },
];
const text = "An origin gives the site a sitemap. It has no memory limit.";
const articles = [{ label: "Base path", page: "The site", href: "/manual/site/#base-path", text }];
const DEPLOYMENT = "/v1.34/apps/v1/Deployment/";
const search = createSearch(searchIndex(kubernetes.editions, minor("1.34"), modules, articles));

test.each([
  ["Deployment", "/v1.34/apps/v1/Deployment/"],
  ["deploy", "/v1.34/apps/v1/Deployment/"],
  ["service", "/v1.34/core/v1/Service/"],
  ["secret", "/v1.34/core/v1/Secret/"],
  ["network policy", "/v1.34/networking.k8s.io/v1/NetworkPolicy/"],
  ["HorizontalPodAutoscaler", "/v1.34/autoscaling/v2/HorizontalPodAutoscaler/"],
  ["hpa", "/v1.34/autoscaling/v2/HorizontalPodAutoscaler/"],
  ["pvc", "/v1.34/core/v1/PersistentVolumeClaim/"],
  ["ingresses", "/v1.34/networking.k8s.io/v1/Ingress/"],
  ["V1Container", "/m/#V1Container"],
  ["imagePullPolicy", "/v1.34/core/v1/Pod/#spec.containers.imagePullPolicy"],
  ["spec.strategy.rollingUpdate", "/v1.34/apps/v1/Deployment/#spec.strategy.rollingUpdate"],
  [".spec.containers[0].image", "/v1.34/core/v1/Pod/#spec.containers.image"],
  ["statefulset.spec.replicas", "/v1.34/apps/v1/StatefulSet/#spec.replicas"],
  ["cronjob suspend", "/v1.34/batch/v1/CronJob/#spec.suspend"],
  ["memory limit", "/v1.34/core/v1/Pod/#spec.containers.resources.limits"],
  ["environment variables", "/v1.34/core/v1/Pod/#spec.containers.env"],
  [
    "read-only root filesystem",
    "/v1.34/core/v1/Pod/#spec.containers.securityContext.readOnlyRootFilesystem",
  ],
  ["svc", "/v1.34/core/v1/Service/"],
  ["sts", "/v1.34/apps/v1/StatefulSet/"],
  ["deployments.spec.replicas", "/v1.34/apps/v1/Deployment/#spec.replicas"],
  ["sts.spec.replicas", "/v1.34/apps/v1/StatefulSet/#spec.replicas"],
  ["containers[0].image", "/v1.34/core/v1/Pod/#spec.containers.image"],
  ["deploymnet", "/v1.34/apps/v1/Deployment/"],
  ["imagePulPolicy", "/v1.34/core/v1/Pod/#spec.containers.imagePullPolicy"],
  ["enviroment variables", "/v1.34/core/v1/Pod/#spec.containers.env"],
  ["deployment memory limit", `${DEPLOYMENT}#spec.template.spec.containers.resources.limits`],
  ["resources.limits.memory", "/v1.34/core/v1/Pod/#spec.containers.resources.limits"],
  ['metadata.labels["a.io/b"]', "/v1.34/core/v1/Pod/#metadata.labels"],
  ["Quantity.parse", "/q/#Quantity.parse"],
  ["sitemap", "/manual/site/#base-path"],
  ["base path", "/manual/site/#base-path"],
])("%s leads first to %s", (query, href) => {
  expect(search(query)[0].href).toBe(href);
});

test("a field that many kinds repeat is one result", () => {
  const found = search("ownerReferences").filter(({ label }) => label.endsWith("ownerReferences"));
  expect(found).toHaveLength(1);
  expect(found[0].otherKinds).toBeGreaterThan(37);
});

test("a field that only another version has is found, and names that version", () => {
  expect(search("resourceClaims.source")[0]).toMatchObject({
    href: "/v1.30/core/v1/Pod/#spec.resourceClaims.source",
    elsewhere: "1.30",
  });
});

test("a query that matches nothing gives nothing", () => {
  for (const query of ["", " . ", "(zzz[", "spec.replicas.zzz"]) expect(search(query)).toEqual([]);
});

test("every field path survives an address", () => {
  const names = fc.array(fc.string({ minLength: 1, unit: "grapheme" }), { minLength: 1 });
  fc.assert(
    fc.property(names, (path) => {
      expect(pathOf(new URL(`http://localhost/#${anchorOf(path)}`).hash)).toEqual(path);
    }),
    { seed: 1, examples: [[["a.b", "c:d", "100%"]]] },
  );
});
