import type { Pulumi } from "./sdk.js";

/** Loads the `package.json` of `@pulumi/kubernetes`. */
export type LoadManifest = () => { version: string };

let warned = false;

/**
 * The version of the provider plugin, which is that of the installed official SDK. Pulumi starts
 * one default provider for each version that resources name, so ours must name the same one.
 */
export function providerVersion(pulumi: Pulumi, load: LoadManifest): string | undefined {
  try {
    return load().version.replace(/^v/, "");
  } catch (error) {
    if ((error as { code?: string }).code !== "MODULE_NOT_FOUND") throw error;
    if (!warned) {
      pulumi.log.warn(
        "@pulumi/kubernetes is not installed, so Pulumi will choose the version of the " +
          "Kubernetes provider. Run `npm install @pulumi/kubernetes` to pin it.",
      );
    }
    warned = true;
    return undefined;
  }
}
