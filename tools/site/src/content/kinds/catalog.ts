import type { Kind } from "@kindsmith/core/model/api";
import { compareText, groupBy } from "@kindsmith/core/model/collections";
import { apiVersionOf, kindsByType, typeOf } from "@kindsmith/core/model/query";
import { removalOf, versionsOfKind } from "@kindsmith/core/model/server/history/index";
import { compareVersionPriority } from "@kindsmith/core/model/versions";
import { firstSentence } from "../../shared/first-sentence";
import type { Counterpart, KindSummary, Link } from "../../shared/pages";
import { type Edition, kindHref, perEdition, type Series } from "../site";
import { aliasesOf } from "./short-names";

/** The kinds that people look up most, in that order. Search and the home page prefer them. */
const POPULAR_KINDS = [
  "Pod",
  "Deployment",
  "Service",
  "Ingress",
  "ConfigMap",
  "Secret",
  "StatefulSet",
  "Job",
  "CronJob",
  "DaemonSet",
  "PersistentVolumeClaim",
  "NetworkPolicy",
];
const FIRST_GROUPS = ["core", "apps", "batch", "networking.k8s.io", "autoscaling", "policy"];

function rankIn(list: string[], item: string): number {
  return list.includes(item) ? list.indexOf(item) : list.length;
}

/** The kinds that have a page: by group and name, and the preferred version first. */
export const documentedKinds = perEdition(({ api }): readonly Kind[] =>
  api.kinds
    .filter((kind) => !kind.listOf && !typeOf(api, kind.type).borrowed)
    .sort(
      (a, b) =>
        rankIn(FIRST_GROUPS, groupTitle(a)) - rankIn(FIRST_GROUPS, groupTitle(b)) ||
        compareText(groupTitle(a), groupTitle(b)) ||
        compareText(a.kind, b.kind) ||
        compareVersionPriority(a.version, b.version),
    ),
);

/** The same kinds, the most wanted first. */
export const kindsByDemand = perEdition((edition): readonly Kind[] =>
  documentedKinds(edition).toSorted(
    (a, b) =>
      rankIn(POPULAR_KINDS, a.kind) - rankIn(POPULAR_KINDS, b.kind) ||
      compareVersionPriority(a.version, b.version),
  ),
);

/** A kind's API group, with `core` for the one that has no name. */
export function groupTitle(kind: Kind): string {
  return kind.type.split("/")[0] as string;
}

/** An edition's kinds by group, each once, under its preferred version. */
export function catalogOf(edition: Edition): { title: string; kinds: KindSummary[] }[] {
  return [...groupBy(documentedKinds(edition), groupTitle)].map(([title, kinds]) => ({
    title,
    kinds: [...groupBy(kinds, (kind) => kind.kind)].map(([label, versions]) => {
      const preferred = versions[0] as Kind;
      const { type } = preferred;
      return {
        label,
        group: title,
        aliases: aliasesOf(edition, preferred),
        href: kindHref(edition, type),
        summary: firstSentence(typeOf(edition.api, type).description),
        versions: versions.map((each) => ({
          label: each.version,
          href: kindHref(edition, each.type),
        })),
      };
    }),
  }));
}

/** The same kind under any API version that an edition serves, the preferred first. */
function versionsIn(edition: Edition, kind: Kind): Kind[] {
  const known = versionsOfKind(apiVersionOf(kind), kind.kind);
  return documentedKinds(edition).filter(
    (other) =>
      (other.group === kind.group && other.kind === kind.kind) ||
      known.some((each) => each.apiVersion === apiVersionOf(other) && each.kind === other.kind),
  );
}

/** Links to a kind's other API versions: in this edition, or else in the nearest that has them. */
export function otherVersions(series: Series, edition: Edition, kind: Kind) {
  const here = series.editions.indexOf(edition);
  const distance = (other: Edition) => Math.abs(series.editions.indexOf(other) - here);
  const links = new Map<string, Link & { note?: string }>();
  for (const other of series.editions.toSorted((a, b) => distance(a) - distance(b))) {
    for (const each of versionsIn(other, kind)) {
      if (each.type === kind.type || links.has(each.type)) continue;
      const side = series.editions.indexOf(other) < here ? "until" : "from";
      links.set(each.type, {
        label: apiVersionOf(each),
        href: kindHref(other, each.type),
        ...(other === edition ? {} : { note: `${side} ${other.version}` }),
      });
    }
  }
  return [...links.values()];
}

const kindsIn = perEdition(({ api }) => kindsByType(api));

export function kindIn(edition: Edition, kind: Kind): Kind | undefined {
  return kindsIn(edition).get(kind.type);
}

/** Where a reader of a kind's page arrives in another edition. */
export function counterpartOf(kind: Kind, target: Edition): Counterpart {
  if (kindIn(target, kind)) return { href: kindHref(target, kind.type) };
  const apiVersion = apiVersionOf(kind);
  const removal = removalOf(apiVersion, kind.kind, target.version);
  const replacement =
    documentedKinds(target).find(
      (other) =>
        apiVersionOf(other) === removal?.replacement?.apiVersion &&
        other.kind === removal.replacement.kind,
    ) ?? versionsIn(target, kind)[0];
  const gone = removal ? ` It was removed in ${removal.removedIn}.` : "";
  const absent = `${apiVersion} ${kind.kind} does not exist in ${target.title}.${gone}`;
  if (!replacement) {
    const notice = `${absent} No other version of the kind takes its place there.`;
    return { href: target.href, missing: { hint: "not served", notice, replaced: false } };
  }
  const name = replacement.kind === kind.kind ? "" : ` ${replacement.kind}`;
  return {
    href: kindHref(target, replacement.type),
    missing: {
      hint: `as ${replacement.version}${name}`,
      notice: `${absent} Use ${apiVersionOf(replacement)} ${replacement.kind}, shown here.`,
      replaced: true,
    },
  };
}
