// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this stands for a value that is not known
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { sha256 } from "@kindsmith/core/sha256";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { NotBuilt } from "../coverage.js";
import { documentsIn } from "../files.js";
import { listAt, textAt, valueAt } from "../objects.js";
import { BuildFailure, MissingTool } from "../render/builder.js";
import type { Release } from "../render/chart.js";
import { chartIn } from "../render/chart-files.js";
import type { RemoteChart } from "../render/fetcher.js";
import { pointingToValues, type Values } from "../render/value-places.js";
import { realPath } from "../repository/work-tree.js";
import { withoutSecrets } from "../values/secrets.js";
import { buildRelease, valuesIn } from "./charts.js";
import { locate } from "./flux-sources.js";
import { dataOf, isOptional, refIn, textsIn } from "./inventory.js";
import type { Item } from "./item.js";
import { recipeAt } from "./location.js";
import type { Built, DeployContext, Recipe } from "./recipe.js";

/** Helm allows no longer name for a release. */
const MAX_NAME = 53;

export function helmRelease(item: Item, context: DeployContext): Recipe[] {
  const { inventory } = context;
  const reference = valueAt(item.spec, "chartRef");
  const holder = reference ? inventory.find(refIn(reference), item) : undefined;
  const template = reference ? holder?.spec : valueAt(item.spec, "chart", "spec");
  const source = refIn(valueAt(template, "sourceRef"));
  const name = textAt(template, "chart");
  const files = listAt(template, "valuesFiles").map(String);

  if (source.kind && source.kind !== "HelmRepository") {
    const { address, path } = locate(source, name, holder ?? item, inventory);
    const recipe = recipeAt(address, path, item, context, (root, where, isOwn) => {
      const chart = realPath(join(root, path));
      const home = isOwn ? undefined : item.placeOf();
      const values = () => files.map((file) => valuesIn(join(root, file), chart, where.tree, home));
      return {
        files: [join(chart, "Chart.yaml")],
        build: async () => install(item, { chart, isOwn, values: values() }, where),
      };
    });
    return [{ ...recipe, isChart: true }];
  }

  const remoteChart = (): RemoteChart => {
    const spec = source.kind ? inventory.find(source, holder ?? item)?.spec : template;
    const url = textAt(spec, "url");
    if (!url) throw new NotBuilt("source");
    const plainHttp = valueAt(spec, "insecure") === true || undefined;
    if (source.kind) return { ...chartIn(url, name, textAt(template, "version")), plainHttp };
    if (!url.startsWith("oci://")) throw new NotBuilt("unsupported");
    const digest = textAt(spec, "ref", "digest");
    if (digest) return { helm: `${url}@${digest}`, plainHttp };
    // A registry's tag has no plus sign, and may have a digest after it.
    const tag = textAt(spec, "ref", "tag").replace(/@.*/, "").replace("_", "+");
    const range = textAt(spec, "ref", "semver");
    // Helm pulls only the tags that are versions.
    if (!range && !/^(v?\d+(\.\d+){0,2}([-+].*)?|latest|)$/.test(tag) && !tag.includes("${"))
      throw new NotBuilt("unsupported");
    return { helm: url, version: range || tag.replace(/^latest$/, "") || undefined, plainHttp };
  };
  const build = async () => {
    const chart = remoteChart();
    if (JSON.stringify(chart).includes("${")) throw new NotBuilt("values");
    return install(item, { chart, isOwn: false, values: files }, context);
  };
  return [{ isChart: true, build }];
}

async function install(
  item: Item,
  chart: Pick<Release, "chart" | "isOwn" | "values">,
  context: DeployContext,
): Promise<Built[]> {
  const { spec } = item;
  const { layers, secrets, hasPlaceholders } = valuesOf(item, context);
  const target = textAt(spec, "targetNamespace");
  const name = textAt(spec, "releaseName") || (target ? `${target}-${item.name}` : item.name);
  const release = {
    ...chart,
    values: [...chart.values, ...layers],
    home: item.placeOf(),
    name:
      name.length > MAX_NAME
        ? `${name.slice(0, MAX_NAME - 13)}-${sha256(name).slice(0, 12)}`
        : name,
    namespace: target || item.namespace || undefined,
    flags: [
      ...(textAt(spec, "install", "crds") === "Skip" ? [] : ["--include-crds"]),
      ...(valueAt(spec, "install", "disableSchemaValidation") === true
        ? ["--skip-schema-validation"]
        : []),
      ...(valueAt(spec, "test", "enable") === true ? [] : ["--skip-tests"]),
    ],
  };
  try {
    let built = await buildRelease(release, context);
    for (const renderer of listAt(spec, "postRenderers")) {
      built = await postRender(built, valueAt(renderer, "kustomize"), item, layers, context);
    }
    return [{ ...built, secrets, hasPlaceholders }];
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof MissingTool) throw error;
    // The chart may refuse only the text that stands for a value.
    if (hasPlaceholders && error.message.includes("cannot render")) throw new NotBuilt("values");
    error.message = withoutSecrets(error.message, secrets);
    throw error;
  }
}

function valuesOf(item: Item, { inventory }: DeployContext) {
  const layers: Values[] = [];
  const secrets = [...(item.file.secrets ?? [])];
  const inline: Values = {
    value: valueAt(item.spec, "values"),
    placeOf: (steps) => item.placeOf("spec", "values", ...steps),
  };
  const single: Values[] = [];
  let hasPlaceholders = item.resolved.hidden.length > 0;
  for (const reference of listAt(item.spec, "valuesFrom")) {
    const holder = inventory.find(refIn(reference), item);
    const key = textAt(reference, "valuesKey") || "values.yaml";
    const data = holder && dataOf(holder);
    if (!data?.has(key) && isOptional(reference)) continue;
    const path = textAt(reference, "targetPath");
    const isPartly =
      holder?.written.kind === "ConfigMap" && !textAt(holder.value, "data", key).includes("ENC[");
    const text = data?.get(key) ?? ((isPartly && textAt(holder.value, "data", key)) || undefined);
    if (data?.get(key) === undefined) hasPlaceholders = true;
    if (text === undefined && !path) throw new NotBuilt("values");
    const node = path ? undefined : documentsIn(text ?? "")[0]?.node;
    const value = path ? nested(path, text ?? "${unknown}") : node?.value;
    if (holder?.written.kind === "Secret") secrets.push(...textsIn(value));
    const placeOf: Values["placeOf"] = (steps) => {
      const start = holder?.placeOf("data", key) ?? item.placeOf("spec", "valuesFrom");
      // A text of several lines starts on the line after its key, unless a generator read it from a file.
      const isInPlace =
        holder && node && !/kustomization/i.test(start.file) && holder.written.kind === "ConfigMap";
      return isInPlace
        ? { ...start, line: start.line + (node.origin.locate?.(steps)?.line ?? 0) }
        : start;
    };
    (path ? single : layers).push({ value, placeOf });
  }
  return { layers: [...layers, inline, ...single], secrets, hasPlaceholders };
}

/** The values that Helm's `--set PATH=TEXT` gives. */
function nested(path: string, text: string): unknown {
  const steps = [...path.matchAll(/\[(\d{1,4})\]|((?:\\.|[^.[\\])+)/g)];
  const quoted = /^(["'])(.*)\1$/s.exec(text)?.[2];
  const value =
    quoted ?? (/^(true|false|null|0|-?[1-9]\d{0,14})$/.test(text) ? JSON.parse(text) : text);
  return steps.reduceRight<unknown>(
    (inner, [, index, key = ""]) =>
      index
        ? [...Array(Number(index)).fill(null), inner]
        : { [key.replace(/\\(.)/g, "$1")]: inner },
    value,
  );
}

async function postRender(
  built: Built,
  settings: unknown,
  item: Item,
  layers: Values[],
  { builder }: DeployContext,
): Promise<Built> {
  const home = item.placeOf("spec", "postRenderers");
  const patches = listAt(settings, "patches").map((each) => ({
    patch: textAt(each, "patch"),
    target: valueAt(each, "target"),
  }));
  const kustomization = {
    resources: ["rendered.yaml"],
    patches,
    images: listAt(settings, "images"),
  };
  const files = new Map<string, Uint8Array | string>([
    ["kustomization.yaml", stringifyJson(kustomization)],
    ["rendered.yaml", built.read()],
  ]);
  try {
    const bytes = await builder.run(["kustomize"], ["build", "."], files, home.file);
    return {
      ...built,
      read: () => bytes,
      sourceMapOf: pointingToValues(() => undefined, layers, item.placeOf()),
    };
  } catch (error) {
    throw error instanceof BuildFailure ? new InputError(error.message, home) : error;
  }
}
