// Gathers all that Helm needs to render a chart, so that it reads and fetches nothing itself.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { filesInArchive } from "@kindsmith/core/sources/io/archive";
import { onFile, readBytes } from "@kindsmith/core/sources/io/files";
import { NotBuilt } from "../coverage.js";
import { documentsIn } from "../files.js";
import { listAt, textAt } from "../objects.js";
import { realPath, sortAt, type WorkTree } from "../repository/work-tree.js";
import type { Files } from "./builder.js";
import type { BuildContext } from "./context.js";
import type { RemoteChart } from "./fetcher.js";

/** A place in the same schema, or one of the drafts that Helm carries. */
const NEEDS_NO_READING =
  /^(#|https?:\/\/json-schema\.org\/(draft-0[467]\/|draft\/(2019-09|2020-12)\/)?schema(#|$))/;

/** A chart's files and those of its subcharts, none of them packed. */
export async function chartFiles(
  chart: string | RemoteChart,
  context: BuildContext,
): Promise<Files> {
  const files =
    typeof chart === "string"
      ? await localChart(realPath(chart), context, [])
      : await unpack(await context.fetcher.chart(chart), chart.chart ?? "the chart");
  for (const [path, content] of files) {
    if (!path.endsWith("values.schema.json")) continue;
    // Helm would follow such a reference to any address or file.
    const unescaped = textOf(content).replace(/\\(u00[2-7][0-9a-f]|\/)/gi, (written) =>
      JSON.parse(`"${written.toLowerCase()}"`),
    );
    const references = [
      ...unescaped.matchAll(/"\$(?:ref|dynamicRef|recursiveRef|schema)"\s*:\s*"([^"]*)"/g),
    ];
    if (!references.every(([, target = ""]) => NEEDS_NO_READING.test(target))) files.delete(path);
  }
  return files;
}

/** The chart in a Helm repository or an OCI registry. */
export function chartIn(repository: string, chart: string, version: string): RemoteChart {
  const address = repository.startsWith("oci://")
    ? { helm: `${repository.replace(/\/$/, "")}/${chart}` }
    : { helm: repository, chart };
  if (!/^(oci|https?):\/\//.test(repository)) throw new NotBuilt("unsupported");
  return { ...address, version: version || undefined };
}

export const textOf = (content: Uint8Array | string = "") => Buffer.from(content).toString();

/** @param users the charts that depend on this one */
async function localChart(folder: string, context: BuildContext, users: string[]): Promise<Files> {
  const { tree } = context;
  const description = join(folder, "Chart.yaml");
  if (sortAt(folder) === "file") return unpack(readBytes(folder), tree.shown(folder));
  if (users.includes(folder))
    throw new InputError("the chart depends on itself", { file: tree.shown(description) });
  const files = await withSubchartsUnpacked(new Map(filesBelow(folder, tree, [])));
  const settings = (path: string) => documentsIn(textOf(files.get(path)))[0]?.node.value;
  const dependencies = (...paths: string[]) =>
    paths.flatMap((path) => listAt(settings(path), "dependencies"));
  const present = [...files.keys()]
    .filter((path) => /^charts\/[^/]+\/Chart\.yaml$/.test(path))
    .map((path) => textAt(settings(path), "name"));
  const locked = dependencies("Chart.lock", "requirements.lock");
  const added = new Set<string>();
  for (const [index, wanted] of dependencies("Chart.yaml", "requirements.yaml").entries()) {
    const [name, repository] = [textAt(wanted, "name"), textAt(wanted, "repository")];
    const pinned = textAt(locked[index], "name") === name ? locked[index] : wanted;
    const version = textAt(pinned, "version");
    if (present.includes(name) || !repository || added.has(`${name} ${version}`)) continue;
    added.add(`${name} ${version}`);
    const path =
      repository.startsWith("file://") && resolve(folder, repository.slice("file://".length));
    if (path) tree.confine(path, description);
    const subchart = path
      ? await localChart(realPath(path), context, [...users, folder])
      : await unpack(await context.fetcher.chart(chartIn(repository, name, version)), name);
    for (const [inside, content] of subchart)
      files.set(`charts/dependency-${index}/${inside}`, content);
  }
  return files;
}

function* filesBelow(
  folder: string,
  tree: WorkTree,
  above: string[],
): Iterable<[string, Uint8Array]> {
  const real = realPath(folder);
  if (above.includes(real)) return;
  for (const name of onFile(tree.shown(folder), () => readdirSync(folder)).sort()) {
    const path = join(folder, name);
    const sort = name === ".git" || name === "node_modules" ? undefined : sortAt(path);
    if (sort) tree.confine(path, path);
    if (sort === "file") yield [name, readBytes(path)];
    if (sort !== "folder") continue;
    for (const [inside, bytes] of filesBelow(path, tree, [...above, real]))
      yield [`${name}/${inside}`, bytes];
  }
}

async function withSubchartsUnpacked(files: Files): Promise<Files> {
  for (const [path, content] of [...files]) {
    if (!/^(charts\/[^/]+\/)*charts\/[^/]+\.tgz$/.test(path)) continue;
    files.delete(path);
    for (const [inside, bytes] of await unpack(Buffer.from(content), path)) {
      files.set(`${path.slice(0, -".tgz".length)}/${inside}`, bytes);
    }
  }
  return files;
}

async function unpack(archive: Uint8Array, label: string): Promise<Files> {
  return withSubchartsUnpacked(await filesInArchive(archive, label));
}
