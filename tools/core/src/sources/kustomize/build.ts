import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { onFile } from "../io/files.js";
import { runTool } from "../run-tool.js";

/**
 * What the user's `kustomize build` makes of a folder, or of the folder of a kustomization file.
 *
 * @param label what errors call the folder
 */
export async function buildKustomization(path: string, label = path): Promise<Uint8Array> {
  // An absolute path can be mistaken neither for an option nor for a remote address.
  const folder = resolve(onFile(label, () => statSync(path)).isDirectory() ? path : dirname(path));
  const failure = "cannot build this folder";
  return (await runTool("kustomize", ["build", folder], { label, failure })).stdout;
}
