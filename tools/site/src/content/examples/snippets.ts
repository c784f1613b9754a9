import { isDeepStrictEqual } from "node:util";
import { parseYaml, stringifyYaml } from "@kindsmith/runtime/yaml";
import { stringify } from "yaml";
import type { Manifest } from "./manifests";

/**
 * YAML that kubectl reads as the manifest, with the keys in their own order where it can be.
 *
 * @param written texts that are better, if one of them is this manifest
 */
export function yamlSnippet(manifest: Manifest, written: string[] = []): string {
  const own = written.find((text) => readsAs(text, manifest));
  if (own) return own;
  // The runtime's writer sorts keys. This one does not, but leaves a string such as `0o17` bare.
  const options = { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 } as const;
  const ordered = stringify(manifest, options);
  return readsAs(ordered, manifest) ? ordered : stringifyYaml(manifest);
}

function readsAs(text: string, manifest: Manifest): boolean {
  try {
    return isDeepStrictEqual(parseYaml(text), [manifest]);
  } catch {
    return false;
  }
}
