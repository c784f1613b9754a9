import { resolve } from "node:path";
import { compact } from "../model/compact.js";
import { resolveArgument } from "../sources/arguments.js";
import type { Node } from "../sources/io/node.js";
import type { ClusterSource, ProjectSource, ReleasesSource, Source } from "../sources/source.js";
import schema from "./config.schema.json" with { type: "json" };
import { checkDistinct, checkKeys, filled, matching, optional, word, words } from "./fields.js";
import { readCatalog, readGit, readHelm, readKustomize } from "./project-sources.js";

const { cluster: CLUSTER, project: PROJECT, release: RELEASE } = schema.definitions;

/** Each form of source, by the setting that marks it. */
const FORMS = {
  git: readGit,
  helm: readHelm,
  kustomize: readKustomize,
  catalog: readCatalog,
  cluster: readCluster,
  releases: readProject,
};

/** Reads a list of sources, and makes their paths absolute. */
export function readSources(sources: Node[], folder: string): (Source | ProjectSource)[] {
  const read = sources.map((source) => readSource(source, folder));
  checkDistinct(sources.filter((source) => source.isObject).map((source) => source.get("name")));
  return read;
}

function readSource(source: Node, folder: string): Source | ProjectSource {
  if (!source.isObject) return readApi(source, folder);
  for (const [key, read] of Object.entries(FORMS)) {
    if (source.get(key).present) return read(source, folder);
  }
  return source.fail(
    'a source is a string, or an object with "cluster" or "releases", or with "git", "helm", "kustomize" or "catalog"',
  );
}

/** Reads an API argument, and makes its path absolute. */
export function readApi(node: Node, folder: string): string {
  if (typeof node.value === "number") node.expected('a minor in quotes, such as "1.34"');
  const source = word(node);
  if (source === "-") node.fail("standard input can be named only on the command line");
  return resolveArgument(source, folder);
}

function readCluster(source: Node, folder: string): ClusterSource {
  const cluster = source.get("cluster");
  checkKeys(source, CLUSTER);
  checkKeys(cluster, CLUSTER.properties.cluster);
  return compact({
    cluster: compact({
      kubeconfig: optional(cluster.get("kubeconfig"), (node) => resolve(folder, word(node))),
      context: optional(cluster.get("context"), word),
    }),
    groups: optional(source.get("groups"), words),
  });
}

function readProject(source: Node, folder: string): ReleasesSource {
  checkKeys(source, PROJECT);
  const entries = filled(source.get("releases"));
  const releases = entries.map((release) => {
    checkKeys(release, RELEASE);
    const { pattern } = RELEASE.properties.version;
    return {
      version: matching(release.get("version"), pattern, 'a name such as "v1.2.0"'),
      sources: filled(release.get("sources")).map((node) => readApi(node, folder)),
    };
  });
  checkDistinct(entries.map((release) => release.get("version")));
  const { pattern } = PROJECT.properties.name;
  const name = matching(source.get("name"), pattern, "lower-case letters, digits and hyphens");
  return { name, releases };
}
