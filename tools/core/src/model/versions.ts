import { compareText } from "./collections.js";

const KUBERNETES_VERSION = /^v(\d+)(?:(alpha|beta)(\d+))?$/;

export function isMinor(text: string): boolean {
  return /^1\.\d+$/.test(text);
}

/** Oldest first: 1.9 comes before 1.30. */
export function compareMinors(a: string, b: string): number {
  return Number(a.split(".")[1]) - Number(b.split(".")[1]);
}

export function stabilityOf(version: string): "stable" | "beta" | "alpha" | "other" {
  const match = KUBERNETES_VERSION.exec(version);
  if (!match) return "other";
  return (match[2] as "alpha" | "beta" | undefined) ?? "stable";
}

/** From 0, for a version that is not in Kubernetes' form, to 3 for a stable one. */
export function stabilityLevel(version: string): number {
  return ["other", "alpha", "beta", "stable"].indexOf(stabilityOf(version));
}

/** Kubernetes' version priority, the preferred first: v2, v1, v1beta2, v1beta1, v1alpha1, others. */
export function compareVersionPriority(a: string, b: string): number {
  const [left, right] = [rank(a), rank(b)];
  return right[0] - left[0] || right[1] - left[1] || right[2] - left[2] || compareText(a, b);
}

function rank(version: string): [number, number, number] {
  const match = KUBERNETES_VERSION.exec(version);
  return [stabilityLevel(version), Number(match?.[1] ?? 0), Number(match?.[3] ?? 0)];
}
