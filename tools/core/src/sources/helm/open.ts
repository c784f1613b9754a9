import { readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../input-error.js";
import { compact } from "../../model/compact.js";
import { displayUrl, isUrl } from "../io/address.js";
import { readBytes } from "../io/files.js";
import { readCached, writeCached } from "../lock/cache.js";
import type { Pin } from "../lock/lock.js";
import { checksumOfQuery } from "../lock/pinned-url.js";
import type { OpenContext, OpenedSource } from "../opened.js";
import { inTemporaryFolder, runTool, writeInto } from "../run-tool.js";
import { DEFAULT_MINOR } from "../snapshot/embedded.js";
import type { HelmSource } from "../source.js";
import { renderCrds } from "./crds.js";
import { describeChart } from "./render.js";

export const CHART_HINT =
  'many charts have CRDs only with a value such as crds.enabled or installCRDs; give it in the source\'s "values"';

const LOCAL_REGISTRY = /^oci:\/\/(localhost|127(\.\d+){3}|\[::1\])[:/]/;
const EXACT_VERSION = /^v?\d+\.\d+\.\d+([-+][\w.+-]*)?$/;

/** The chart is pinned, and not what it renders, which may hold a new certificate every time. */
export async function openChart(source: HelmSource, context: OpenContext): Promise<OpenedSource> {
  const remote = isUrl(source.helm);
  const address = remote ? displayUrl(source.helm) : source.helm;
  const label = source.chart ? `${address.replace(/\/$/, "")}/${source.chart}` : address;
  const archive = remote ? await pinnedArchive(source, label, context) : undefined;
  const withChart = <T>(work: (path: string) => Promise<T>) =>
    archive
      ? inTemporaryFolder((folder) => work(writeInto(folder, "chart.tgz", archive)))
      : work(source.helm);

  const chart = await withChart((path) => describeChart(path, label));
  const annotation = (name: string) => chart.get("annotations").get(name).text();
  const home = chart.get("sources").strings()[0] ?? chart.get("home").text();
  const credit = compact({
    name: source.name ?? chart.get("name").string(),
    version: chart.get("version").text(),
    url: remote ? label : home,
    license: source.license ?? annotation("artifacthub.io/license") ?? annotation("licenses"),
  });
  const read = async () => {
    context.onProgress?.(`Rendering ${label}`);
    const { values, valuesFiles } = source;
    const options = { label, values, valuesFiles, kubernetes: context.kubernetes ?? DEFAULT_MINOR };
    const bytes = await withChart((path) => renderCrds(path, options));
    return [{ name: `${label} (rendered)`, bytes }];
  };
  const parts = [{ label, hint: CHART_HINT, read }];
  return { name: credit.name, releases: [{ version: credit.version, credits: [credit], parts }] };
}

/** The archive of a chart in a repository or a registry, from the cache if that has it. */
export async function pinnedArchive(source: HelmSource, label: string, context: OpenContext) {
  const { lock } = context;
  const { chart, version } = source;
  const helm = displayUrl(source.helm);
  const changed = (pin: Pin) =>
    lock.mismatch(label, `version ${pin.version} has other content than when it was pinned`);
  const ask = async () => {
    const pin = await pull(source, version, label, context);
    const pinned = lock.entries
      .filter((entry) => entry.source.helm === helm && entry.source.chart === chart)
      .flatMap(({ pins }) => pins)
      .find((each) => each.version === pin.version);
    if (pinned && pinned.checksum !== pin.checksum && !lock.force) throw changed(pin);
    return [pin];
  };
  const named = compact({ helm, query: checksumOfQuery(source.helm), chart, version });
  const exact = EXACT_VERSION.test(version ?? "");
  const pin = (await (exact ? lock.pinsOfRelease(named, ask) : lock.pinsOf(named, ask)))[0] as Pin;

  const cached = readCached(pin.checksum);
  if (cached) return cached;
  await pull(source, isArchiveUrl(source) ? undefined : pin.version, label, context);
  const pulled = readCached(pin.checksum);
  if (pulled) return pulled;
  throw changed(pin);
}

function isArchiveUrl({ helm, chart }: HelmSource): boolean {
  return !chart && !helm.startsWith("oci://");
}

/** Downloads a chart into the cache. */
function pull(
  source: HelmSource,
  version: string | undefined,
  label: string,
  context: OpenContext,
) {
  context.onProgress?.(`Downloading ${label}`);
  return inTemporaryFolder(async (folder): Promise<Pin> => {
    const args = [
      "pull",
      `--destination=${folder}`,
      ...(source.chart ? [`--repo=${source.helm}`] : []),
      ...(version ? [`--version=${version}`] : []),
      ...(source.plainHttp ? ["--plain-http"] : []),
      "--",
      source.chart ?? source.helm,
    ];
    const failure = `cannot download ${version ? `version ${version} of ` : ""}the chart`;
    const run = (...more: string[]) =>
      runTool("helm", args.toSpliced(1, 0, ...more), { label, failure, cwd: folder });
    const { stdout, stderr } = await run().catch((error: Error) => {
      // As with Docker, a registry on this machine needs no TLS.
      if (LOCAL_REGISTRY.test(source.helm) && /HTTP response to HTTPS/.test(error.message))
        return run("--plain-http");
      throw error;
    });
    const [name] = readdirSync(folder);
    if (!name) throw new InputError(`${failure}: helm wrote no file`, { file: label });
    const archive = join(folder, name);
    return {
      version: (await describeChart(archive, label)).get("version").text(),
      digest: /^Digest: (sha256:[0-9a-f]{64})$/m.exec(`${stdout}\n${stderr}`)?.[1],
      checksum: writeCached(readBytes(archive)),
    };
  });
}
