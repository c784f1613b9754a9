import type { Kind, TypeDef } from "@kindsmith/core/model/api";
import { apiVersionOf, typeOf } from "@kindsmith/core/model/query";
import { stabilityOf } from "@kindsmith/core/model/versions";
import type { KindPage, Link, LinkGroup } from "../../shared/pages";
import { exampleSource, renderExample } from "../examples/example";
import type { Manifest } from "../examples/manifests";
import type { SymbolTable } from "../reference/symbol-table";
import { type Edition, notesOf, type Series } from "../site";
import { renderDescription } from "../text/description";
import { counterpartOf, kindIn, otherVersions } from "./catalog";
import { fieldTree } from "./field-tree";
import { kindHistory, operationsOf, resourceFacts } from "./kind-facts";
import { kubectlFactsOf } from "./short-names";

export interface KindContext {
  series: Series;
  edition: Edition;
  symbols: SymbolTable;
  examples: Manifest[];
}

export function kindPage(context: KindContext, kind: Kind): KindPage {
  const { series, edition, symbols } = context;
  const type = typeOf(edition.api, kind.type);
  const classOf = (each: TypeDef) => symbols.find(edition.models, each.module, each.className);
  const example = exampleSource(edition, kind, context.examples);
  return {
    title: `${kind.kind} (${apiVersionOf(kind)}) in ${edition.title}`,
    edition: edition.href,
    counterparts: series.editions.map((other) => counterpartOf(kind, other)),
    packages: [edition.noteOfGroup(kind.group) ?? [], notesOf(edition)].flat().slice(0, 1),
    kind: kind.kind,
    apiVersion: apiVersionOf(kind),
    version: edition.version,
    description: renderDescription(type.description),
    deprecated: kind.deprecated ?? type.deprecated,
    badges: badgesOf(series, edition, kind),
    facts: resourceFacts(edition, kind),
    columns: kubectlFactsOf(edition, kind).columns,
    operations: operationsOf(edition, kind),
    history: kindHistory(series.editions, kind),
    nodes: fieldTree(series.editions, edition, kind, classOf),
    example: example && renderExample(example),
    symbols: symbolsOf(context, kind, type),
    otherVersions: otherVersions(series, edition, kind),
  };
}

export function badgesOf({ editions }: Series, edition: Edition, kind: Kind): string[] {
  const here = editions.indexOf(edition);
  const served = editions.map((each) => kindIn(each, kind) !== undefined);
  const before = served.lastIndexOf(false, here);
  const after = served.indexOf(false, here);
  const stability = stabilityOf(kind.version);
  return [
    kind.resource?.scope.replace("Cluster", "Cluster-scoped"),
    (stability === "alpha" || stability === "beta") && stability,
    kind.storage && "storage version",
    before >= 0 && `added in ${editions[before + 1]?.version}`,
    after >= 0 && `removed in ${editions[after]?.version}`,
  ].filter((badge) => typeof badge === "string");
}

function symbolsOf({ edition, symbols }: KindContext, kind: Kind, type: TypeDef): LinkGroup[] {
  const list = kind.list && typeOf(edition.api, kind.list).className;
  const found = (links: (Link | undefined)[]) => links.filter((link) => link !== undefined);
  const classes = [type.className, `${type.className}Init`, ...(list ? [list] : [])];
  const resources = ["", "Args", "Patch", "PatchArgs"].map((suffix) => type.name + suffix);
  return [
    {
      title: "Models",
      links: found(classes.map((name) => symbols.find(edition.models, type.module, name))),
    },
    {
      title: "Pulumi",
      links: found(resources.map((name) => symbols.find(edition.pulumi, type.module, name))),
    },
  ].filter((group) => group.links.length > 0);
}
