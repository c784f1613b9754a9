import { type ManifestObject, textAt } from "../objects.js";

/** Whether the tool that deploys an object deletes the earlier one, so that there is no update. */
export function isRecreated({ node: { value } }: ManifestObject): boolean {
  const annotation = (key: string) => textAt(value, "metadata", "annotations", key);
  const force = "kustomize.toolkit.fluxcd.io/force";
  return (
    annotation("helm.sh/hook") !== "" ||
    /Sync|Delete/.test(annotation("argocd.argoproj.io/hook")) ||
    forcesReplacement(annotation("argocd.argoproj.io/sync-options").split(",")) ||
    [annotation(force), textAt(value, "metadata", "labels", force)].some((text) =>
      /^enabled$/i.test(text),
    )
  );
}

/** Whether Argo CD's sync options have it delete an object and create it again. */
export const forcesReplacement = (options: unknown[]) =>
  options.some((option) => String(option).trim() === "Force=true");
