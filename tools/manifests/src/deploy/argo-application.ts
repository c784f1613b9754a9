import { dirname, join, relative } from "node:path";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { listFiles, readBytes } from "@kindsmith/core/sources/io/files";
import type { Key } from "@kindsmith/core/sources/io/node";
import picomatch from "picomatch";
import { forcesReplacement } from "../against/recreated.js";
import { NotBuilt } from "../coverage.js";
import { documentsIn, ifReadable } from "../files.js";
import { listAt, mapAt, textAt, valueAt } from "../objects.js";
import type { Release } from "../render/chart.js";
import { chartIn } from "../render/chart-files.js";
import type { Values } from "../render/value-places.js";
import { kustomizationIn } from "../repository/kustomization.js";
import { realPath, sortAt } from "../repository/work-tree.js";
import { buildRelease, valuesIn } from "./charts.js";
import type { Item } from "./item.js";
import { failing, type GitAddress, ownRoot, recipeAt } from "./location.js";
import { editedOverlayRecipe } from "./overlays.js";
import type { Built, DeployContext, Recipe } from "./recipe.js";

/** One of an Application's sources, and the path to it in the object. */
interface Source {
  item: Item;
  settings: unknown;
  steps: Key[];
}

export function argoApplication(item: Item, context: DeployContext): Recipe[] {
  const several = listAt(item.spec, "sources");
  const sources: Source[] =
    several.length > 0
      ? several.map((settings, index) => ({ item, settings, steps: ["spec", "sources", index] }))
      : [{ item, settings: valueAt(item.spec, "source"), steps: ["spec", "source"] }];
  const finish = (built: Built) =>
    Object.assign(built, {
      namespace: textAt(item.spec, "destination", "namespace"),
      recreates: forcesReplacement(listAt(item.spec, "syncPolicy", "syncOptions")),
      variables: undefined,
    });
  return (
    sources
      // A source with only a `ref` lends its files to the others.
      .filter(
        ({ settings }) =>
          ["path", "chart"].some((key) => textAt(settings, key)) || !textAt(settings, "ref"),
      )
      .map((source) => ({ ...recipeOf(source, context), finish }))
  );
}

function addressOf(settings: unknown): GitAddress {
  const url = textAt(settings, "repoURL");
  return { url, ref: textAt(settings, "targetRevision"), isFetchable: !url.startsWith("oci://") };
}

function recipeOf(source: Source, context: DeployContext): Recipe {
  const { item, settings } = source;
  if (!settings) return failing(new NotBuilt("unsupported"));
  const [name, path] = [textAt(settings, "chart"), textAt(settings, "path")];
  const { url, ref } = addressOf(settings);
  if (name || (url.startsWith("oci://") && valueAt(settings, "helm"))) {
    // Argo CD writes a registry's address without a scheme.
    const repository = url.includes("://") ? url : `oci://${url}`;
    if (valueAt(settings, "plugin")) return failing(new NotBuilt("unsupported"));
    const build = async () =>
      install(
        source,
        name ? chartIn(repository, name, ref) : { helm: url, version: ref },
        false,
        context,
        context,
      );
    return { isChart: true, build };
  }
  return recipeAt(addressOf(settings), path, item, context, (root, where, isOwn) => {
    const folder = realPath(join(root, path));
    const description = join(folder, "Chart.yaml");
    // What is there may be no chart or overlay until the plugin has done its work.
    const files = [description, kustomizationIn(folder) ?? description];
    if (valueAt(settings, "plugin"))
      return { ...failing(new NotBuilt("unsupported")), files, isOpaque: true };
    if (kustomizationIn(folder) && !(valueAt(settings, "helm") && sortAt(description)))
      return overlay(source, folder, where);
    if (!sortAt(description)) return directory(source, folder, where);
    return {
      files: [description],
      isChart: true,
      build: () => install(source, folder, isOwn, where, context, root),
    };
  });
}

function overlay(
  { item, settings, steps }: Source,
  folder: string,
  context: DeployContext,
): Recipe {
  const given = mapAt(settings, "kustomize");
  const labels = mapAt(given, "commonLabels");
  const includeSelectors = given.labelWithoutSelector !== true;
  const changes = {
    ...Object.fromEntries(
      ["namePrefix", "nameSuffix", "namespace"].map((key) => [key, textAt(given, key)]),
    ),
    patches: listAt(given, "patches"),
    components: listAt(given, "components"),
    replicas: listAt(given, "replicas").map((each) => ({
      name: textAt(each, "name"),
      count: Number(valueAt(each, "count")),
    })),
    images: listAt(given, "images").map((each) => imageOf(String(each))),
    labels:
      Object.keys(labels).length > 0
        ? [
            {
              pairs: labels,
              includeSelectors,
              includeTemplates: given.labelIncludeTemplates === true,
            },
          ]
        : [],
    commonAnnotations: given.commonAnnotations,
  };
  return editedOverlayRecipe(
    folder,
    item,
    item.part(given, ...steps, "kustomize"),
    changes,
    context,
  );
}

/** An image as `kustomize edit set image` takes it: `[OLD=]NAME[:TAG][@DIGEST]`. */
function imageOf(text: string) {
  const [, old, name, newTag, digest] =
    /^(?:([^=]*)=)?(.*?)(?::([^:/@]+))?(?:@(.*))?$/s.exec(text) ?? [];
  return { name: old ?? name, newName: old && name, newTag, digest };
}

/** A folder of manifests, which are applied as they are. */
function directory({ settings }: Source, folder: string, { tree }: DeployContext): Recipe {
  const matcher = (key: string, otherwise: boolean) => {
    const glob = textAt(settings, "directory", key);
    return glob ? picomatch(glob, { bash: true }) : () => otherwise;
  };
  const [isIncluded, isExcluded] = [matcher("include", true), matcher("exclude", false)];
  const recurses = valueAt(settings, "directory", "recurse") === true;
  const files = (ifReadable(() => [...listFiles(folder, /\.(ya?ml|json|jsonnet)$/)]) ?? [])
    .filter((file) => (recurses || dirname(file) === folder) && tree.contains(file))
    .filter((file) => isIncluded(relative(folder, file)) && !isExcluded(relative(folder, file)));
  if (files.some((file) => file.endsWith(".jsonnet"))) return failing(new NotBuilt("unsupported"));
  const build = async () =>
    files
      .map(tree.shown)
      .map((file) => ({ file, foundIn: tree.shown(tree.root), read: () => readBytes(file) }));
  return { files, build };
}

/**
 * @param where has the chart's repository
 * @param root the folder at which a values file's path starts if it starts with a slash
 */
async function install(
  source: Source,
  chart: Release["chart"],
  isOwn: boolean,
  where: DeployContext,
  own: DeployContext,
  root = "",
): Promise<Built[]> {
  const { item, settings } = source;
  const helm = mapAt(settings, "helm");
  const home = item.placeOf();
  const mayBeMissing = helm.ignoreMissingValueFiles === true;
  const fromFile = async (written: string): Promise<(Values | string)[]> => {
    const [, ref, path = written] = /^\$([^/]+)\/(.*)$/s.exec(written) ?? [];
    const read = (file: string, { tree }: DeployContext, isOwn: boolean) =>
      mayBeMissing && !sortAt(file) ? [] : [valuesIn(file, file, tree, isOwn ? undefined : home)];
    if (/^https?:/.test(written)) {
      const text = Buffer.from(await own.fetcher.file(written)).toString();
      return [{ value: documentsIn(text)[0]?.node.value, placeOf: () => home }];
    }
    if (written.includes("://")) throw new NotBuilt("unsupported");
    if (!ref)
      return typeof chart === "string"
        ? read(join(path.startsWith("/") ? root : chart, path), where, isOwn)
        : [path];
    const lender = addressOf(
      listAt(item.spec, "sources").find((each) => textAt(each, "ref") === ref),
    );
    const folder =
      ownRoot(lender, path, item, own) ??
      (mayBeMissing ? ownRoot(lender, dirname(path), item, own) : undefined);
    if (folder) return read(join(folder, path), own, true);
    return own.fetcher.withRepository(lender.url, lender.ref, async (copy) => {
      const tree = own.tree.copyAt(copy);
      return read(join(tree.root, path), { ...own, tree }, false);
    });
  };
  const values: Release["values"] = [];
  for (const file of listAt(helm, "valueFiles")) values.push(...(await fromFile(String(file))));
  values.push(inlineValues(source));
  if (listAt(helm, "fileParameters").length > 0) throw new NotBuilt("unsupported");
  const parameters = listAt(helm, "parameters").map((each) => {
    const value = textAt(each, "value");
    const text = /^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, "\\,");
    return `--set${valueAt(each, "forceString") === true ? "-string" : ""}=${textAt(each, "name")}=${text}`;
  });
  const namespace =
    textAt(helm, "namespace") || textAt(item.spec, "destination", "namespace") || undefined;
  const flags = [
    ...parameters.map((flag) => flag.replace(/\$(ARGOCD_\w+)/g, "$${$1}")),
    ...(helm.skipCrds === true ? [] : ["--include-crds"]),
    ...(helm.skipSchemaValidation === true ? ["--skip-schema-validation"] : []),
    // Argo CD runs no test hook.
    "--skip-tests",
  ];
  const name = textAt(helm, "releaseName") || item.name;
  const built = await buildRelease({ chart, isOwn, home, name, namespace, values, flags }, where);
  return [
    {
      ...built,
      hasPlaceholders:
        item.resolved.hidden.length > 0 || parameters.some((flag) => flag.includes("ARGOCD_")),
    },
  ];
}

function inlineValues({ item, settings, steps }: Source): Values {
  const value = valueAt(settings, "helm", "valuesObject");
  if (value)
    return { value, placeOf: (path) => item.placeOf(...steps, "helm", "valuesObject", ...path) };
  const start = item.placeOf(...steps, "helm", "values");
  const node = parseDocuments(
    Buffer.from(textAt(settings, "helm", "values")),
    `${start.file}:${start.line}: values`,
  )[0]?.node;
  // A text of several lines starts on the line after its key.
  return {
    value: node?.value,
    placeOf: (path) => ({ ...start, line: start.line + (node?.origin.locate?.(path)?.line ?? 0) }),
  };
}
