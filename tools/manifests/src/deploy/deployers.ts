import { NotBuilt } from "../coverage.js";
import { argoApplication } from "./argo-application.js";
import { fluxKustomization } from "./flux-kustomization.js";
import { helmRelease } from "./helm-release.js";
import type { Item } from "./item.js";
import { failing } from "./location.js";
import type { DeployContext, Recipe } from "./recipe.js";

const generator = () => [failing(new NotBuilt("unsupported"))];

/** The kinds whose objects have a controller deploy something, and how that is built. */
export const DEPLOYERS = new Map<string, (item: Item, context: DeployContext) => Recipe[]>([
  ["Kustomization.kustomize.toolkit.fluxcd.io", fluxKustomization],
  ["HelmRelease.helm.toolkit.fluxcd.io", helmRelease],
  ["Application.argoproj.io", argoApplication],
  ["ApplicationSet.argoproj.io", generator],
  ["ResourceSet.fluxcd.controlplane.io", generator],
]);
