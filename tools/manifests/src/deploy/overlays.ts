import { dirname, join, relative } from "node:path";
import { foldersAround, isWithin } from "@kindsmith/core/paths";
import { listFiles, readBytes } from "@kindsmith/core/sources/io/files";
import { Node } from "@kindsmith/core/sources/io/node";
import { documentsOf, ifReadable } from "../files.js";
import { listAt } from "../objects.js";
import { buildOverlay } from "../render/overlay.js";
import { settingsIn } from "../render/overlay-files.js";
import {
  type Kustomization,
  kustomizationIn,
  kustomizationOf,
} from "../repository/kustomization.js";
import { isToolObject, looksLikeManifest } from "../repository/tool-files.js";
import { realPath } from "../repository/work-tree.js";
import type { Item } from "./item.js";
import type { DeployContext, Recipe } from "./recipe.js";

type Settings = Record<string, unknown>;

/** A kustomization by itself. */
export function overlayRecipe(
  overlay: Kustomization,
  context: Omit<DeployContext, "inventory">,
): Recipe {
  const { tree, layout } = context;
  const { file } = overlay;
  const home = { file: tree.shown(file) };
  const build = async () => {
    const settings = settingsIn(file, tree);
    return [
      await buildOverlay({ file, settings, home, parts: layout.withBases([overlay]) }, context),
    ];
  };
  return { overlay, build };
}

/**
 * A folder as Flux and Argo CD build it, which is with their own settings written into its kustomization.
 *
 * @param written the part of the user's object that has those settings
 * @param changes lists are added to those of the kustomization, and other settings replace its own
 */
export function editedOverlayRecipe(
  path: string,
  user: Item,
  written: Node,
  changes: Settings,
  context: DeployContext,
): Recipe {
  const { tree, layout } = context;
  const folder = realPath(path);
  const own = kustomizationIn(folder);
  const file = own ?? join(folder, "kustomization.yaml");
  const generated = own ? undefined : { resources: resourcesIn(folder) };
  const edited = (settings: Settings) => {
    const result = { ...settings };
    for (const [key, value] of Object.entries(changes)) {
      if (Array.isArray(value)) {
        if (value.length > 0) result[key] = [...listAt(settings, key), ...value];
      } else if (value) result[key] = value;
    }
    return result;
  };
  const original = own ? layout.kustomization(own) : undefined;
  const overlay = kustomizationOf(
    file,
    new Node(edited(generated ?? original?.node.object() ?? {}), { file }),
  );
  const build = async () => {
    const settings = edited(generated ?? settingsIn(file, tree));
    const parts = [
      { ...overlay, file: "", node: written },
      ...(original ? [original] : []),
      ...layout.withBases([overlay]).slice(1),
    ];
    return [await buildOverlay({ file, settings, home: user.placeOf(), parts }, context)];
  };
  return { overlay, build };
}

/** What Flux lists where there is no kustomization. Other files would have to be ignored by its source. */
function resourcesIn(folder: string): string[] {
  const resources = new Set<string>();
  const outermost = new Map<string, string | undefined>();
  for (const file of ifReadable(() => [...listFiles(folder)]) ?? []) {
    const parent = dirname(file);
    if (!outermost.has(parent)) {
      outermost.set(
        parent,
        foldersAround(parent)
          .filter((each) => isWithin(folder, each))
          .findLast(kustomizationIn),
      );
    }
    const entry = outermost.get(parent) ?? (isManifest(file) ? file : undefined);
    if (entry) resources.add(`./${relative(folder, entry)}`);
  }
  return [...resources];
}

function isManifest(file: string): boolean {
  const documents = /\.ya?ml$/.test(file)
    ? ifReadable(() => documentsOf({ file, read: () => readBytes(file) }))
    : [];
  return (documents ?? []).some(
    ({ node }) => looksLikeManifest(node.value) && !isToolObject(node.value),
  );
}
