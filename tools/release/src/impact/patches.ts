// A patch finds its object by apiVersion and reaches into it by path, so an edit could leave it behind.
import { basename } from "node:path";
import { listFiles } from "@kindsmith/core/sources/io/files";
import { ifReadable, textIfReadable } from "@kindsmith/manifests/files";
import { readKustomization } from "@kindsmith/manifests/repository/kustomization";
import { KUSTOMIZATION_NAMES } from "@kindsmith/manifests/repository/tool-files";

/** The settings by which Flux and Argo CD change what they deploy. */
const INLINE_PATCHES = /^[\s-]*(patches\w*|postRenderers)\s*:/m;

/** The text of each file in a folder that may change objects of other files, by its path. */
export function patchesIn(folder: string): Map<string, string> {
  const patches = new Map<string, string>();
  for (const file of ifReadable(() => [...listFiles(folder, /\.ya?ml$|^Kustomization$/)]) ?? []) {
    if (KUSTOMIZATION_NAMES.includes(basename(file))) {
      const { patches: own, settings } = readKustomization(file);
      for (const each of [file, ...own, ...settings]) patches.set(each, textIfReadable(each));
    } else {
      const text = textIfReadable(file);
      if (INLINE_PATCHES.test(text)) patches.set(file, text);
    }
  }
  return patches;
}

/** Whether a text has a name as a whole word. */
export function mentions(text: string, name: string): boolean {
  const escaped = name.replace(/\W/g, "\\$&");
  return new RegExp(`(?<![\\w.-])${escaped}(?![\\w-])`).test(text);
}

/** Whether a text names an `apiVersion`, as a whole or as the `version` of a patch's target. */
export function mentionsVersion(text: string, apiVersion: string): boolean {
  const selected = [...text.matchAll(/\bversion["']?\s*:\s*["']?(\w+)/g)].map(([, each]) => each);
  return mentions(text, apiVersion) || selected.includes(apiVersion.replace(/.*\//, ""));
}
