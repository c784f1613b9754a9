import { counted } from "@kindsmith/core/counted";
import type { Kind } from "@kindsmith/core/model/api";
import { append, groupBy } from "@kindsmith/core/model/collections";
import { apiVersionOf, groupOf } from "@kindsmith/core/model/query";
import type { KindPage } from "../../shared/pages";
import { notesBetween } from "../notes-between";
import { type Edition, perEdition } from "../site";
import { kindIn } from "./catalog";
import { kubectlFactsOf } from "./short-names";

export function resourceFacts(edition: Edition, kind: Kind): [string, string][] {
  const { resource } = kind;
  if (!resource) return [];
  const { shortNames, categories } = kubectlFactsOf(edition, kind);
  const facts: [string, string[]][] = [
    ["Resource", [resource.plural]],
    ["Short names", shortNames],
    ["Categories", categories],
    ["Verbs", resource.verbs],
    ["Subresources", resource.subresources],
  ];
  return facts.flatMap(([label, values]) => (values[0] ? [[label, values.join(", ")]] : []));
}

/** The paths at which the server has a kind, each with its methods. */
export function operationsOf({ api }: Edition, kind: Kind): KindPage["operations"] {
  const { resource, group } = kind;
  if (!resource) return [];
  const prefix = `/${group ? "apis" : "api"}/${apiVersionOf(kind)}`;
  const everywhere = `${prefix}/${resource.plural}`;
  const isNamespaced = resource.scope === "Namespaced";
  const list = isNamespaced ? `${prefix}/namespaces/{namespace}/${resource.plural}` : everywhere;
  const one = `${list}/{name}`;
  const isOwn = (path: string) =>
    [everywhere, list, one].includes(path) || path.startsWith(`${one}/`);
  const listed = api.operations.filter(({ path }) => isOwn(path));
  if (listed.length > 0) {
    return [...groupBy(listed, ({ path }) => path)].map(([path, own]) => ({
      path,
      methods: own.map(({ method }) => method.toUpperCase()).sort(),
    }));
  }
  // A CRD lists no operations, because the server gives each the same.
  return [
    ...(isNamespaced ? [{ path: everywhere, methods: ["GET"] }] : []),
    { path: list, methods: ["DELETE", "GET", "POST"] },
    { path: one, methods: ["DELETE", "GET", "PATCH", "PUT"] },
    ...resource.subresources.map((name) => ({
      path: `${one}/${name}`,
      methods: ["GET", "PATCH", "PUT"],
    })),
  ];
}

/** By `group kind`, the section of each note that reaches a kind in the step to an edition. */
const sectionsByKind = perEdition(() => new Map<string, string[]>());

function sectionsReaching(previous: Edition, edition: Edition, { group, kind }: Kind): string[] {
  const byKind = sectionsByKind(edition);
  const sections = byKind.size > 0 ? [] : notesBetween(previous, edition).sections;
  for (const { id, groups } of sections.filter(({ id }) => id !== "documentation")) {
    for (const { changes } of groups.flatMap(({ notes }) => notes)) {
      const reached = changes.flatMap(({ kinds }) => kinds);
      for (const key of new Set(
        reached.map((each) => `${groupOf(each.apiVersion)} ${each.kind}`),
      )) {
        append(byKind, key, id);
      }
    }
  }
  return byKind.get(`${group} ${kind}`) ?? [];
}

/** What each version changed in a kind, the newest first, with a link to those notes. */
export function kindHistory(editions: Edition[], kind: Kind): KindPage["history"] {
  const query = new URLSearchParams({
    group: kind.group || "core",
    kind: kind.kind,
    descriptions: "hide",
  });
  return editions
    .flatMap((edition, index) => {
      const previous = editions[index - 1];
      if (!previous) return [];
      const [was, is] = [kindIn(previous, kind), kindIn(edition, kind)];
      const sections = sectionsReaching(previous, edition, kind);
      if (was && is ? sections.length === 0 : !was && !is) return [];
      const breaking = sections.filter((id) => id === "breaking").length;
      const changes =
        counted(sections.length, "change") + (breaking ? `, ${breaking} breaking` : "");
      const label = !was ? "added" : is ? changes : "removed";
      return [{ version: edition.version, label, href: `${edition.href}changes/?${query}` }];
    })
    .reverse();
}
