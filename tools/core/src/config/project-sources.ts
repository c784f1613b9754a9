import { resolve } from "node:path";
import { compact } from "../model/compact.js";
import { isGitAddress } from "../sources/arguments.js";
import { faultOfName } from "../sources/catalog/catalog.js";
import { isUrl } from "../sources/io/address.js";
import type { Node } from "../sources/io/node.js";
import type { CatalogSource, GitSource, HelmSource, KustomizeSource } from "../sources/source.js";
import schema from "./config.schema.json" with { type: "json" };
import { checkKeys, filled, matching, optional, word, words } from "./fields.js";

const { git: GIT, helm: HELM, kustomize: KUSTOMIZE, catalog: CATALOG } = schema.definitions;

export function readGit(source: Node, folder: string): GitSource {
  checkKeys(source, GIT);
  const git = word(source.get("git"));
  checkNotBoth(source, "ref", "tags");
  if (source.get("since").present && !source.get("tags").present) {
    source.get("since").fail('this limits "tags", which is not given');
  }
  return compact({
    git: isGitAddress(git) ? git : resolve(folder, git),
    ref: optional(source.get("ref"), word),
    tags: optional(source.get("tags"), word),
    since: optional(source.get("since"), word),
    paths: readPaths(source.get("paths")),
    pathsBefore: optional(source.get("pathsBefore"), (node) =>
      Object.fromEntries(node.entries().map(([version, paths]) => [version, readPaths(paths)])),
    ),
    kustomize: source.get("kustomize").flag(),
    values: optional(source.get("values"), (node) => node.object()),
    ...readCredit(source),
  });
}

function readPaths(node: Node): string[] {
  const { pattern } = schema.definitions.paths.items;
  return filled(node).map((path) => matching(path, pattern, "a path inside the repository"));
}

export function readHelm(source: Node, folder: string): HelmSource {
  checkKeys(source, HELM);
  const helm = word(source.get("helm"));
  const [chart, version] = [source.get("chart"), source.get("version")];
  const isRegistry = helm.startsWith("oci://");
  if (chart.present && (isRegistry || !isUrl(helm))) {
    chart.fail('this names a chart in a repository, and "helm" is not a repository\'s URL');
  }
  if (version.present && !chart.present && !isRegistry) {
    version.fail('a folder or an archive has only one version; for a repository, give "chart" too');
  }
  return compact({
    helm: isUrl(helm) ? helm : resolve(folder, helm),
    chart: optional(chart, word),
    version: optional(version, word),
    values: optional(source.get("values"), (node) => node.object()),
    valuesFiles: optional(source.get("valuesFiles"), words)?.map((file) => resolve(folder, file)),
    plainHttp: source.get("plainHttp").flag(),
    ...readCredit(source),
  });
}

export function readKustomize(source: Node, folder: string): KustomizeSource {
  checkKeys(source, KUSTOMIZE);
  const path = source.get("kustomize");
  if (isGitAddress(word(path))) {
    path.fail('expected a folder; for one in a repository, use "git" with "kustomize": true');
  }
  return { kustomize: resolve(folder, word(path)) };
}

export function readCatalog(source: Node): CatalogSource {
  checkKeys(source, CATALOG);
  checkNotBoth(source, "version", "tags");
  const catalog = word(source.get("catalog"));
  const fault = faultOfName(catalog);
  if (fault) source.get("catalog").fail(fault);
  return compact({
    catalog,
    version: optional(source.get("version"), word),
    tags: optional(source.get("tags"), word),
  });
}

function readCredit(source: Node) {
  return {
    name: optional(source.get("name"), word),
    license: optional(source.get("license"), word),
  };
}

function checkNotBoth(source: Node, one: string, other: string): void {
  if (!source.get(one).present || !source.get(other).present) return;
  source.get(other).fail(`give "${one}" or "${other}", not both`);
}
