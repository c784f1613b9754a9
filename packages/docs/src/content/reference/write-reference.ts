import { groupBy, typeOf } from "@kindsmith/codegen";
import type { Counterpart, Link, LinkGroup } from "../../shared/pages";
import { documentedKinds } from "../kinds/catalog";
import { type Edition, kindHref, type PackageDocs, type Series, type SiteWriter } from "../site";
import { modulePage, type Related } from "./module-page";
import { hrefOf, specifierOf } from "./modules";
import type { DocumentedModule, SymbolTable } from "./symbol-table";

type Target = "models" | "pulumi";

/** Writes the pages of an edition's two packages. */
export function writeEditionReference(
  series: Series,
  edition: Edition,
  table: SymbolTable,
  site: SiteWriter,
): void {
  for (const target of ["models", "pulumi"] as const) {
    const modules = table.modulesOf(edition[target]);
    const sidebar = sidebarOf(modules);
    for (const module of modules) {
      const page = modulePage(module, table, relatedIn(edition, module.path, table));
      const counterparts = series.editions.map((other) =>
        counterpartOf(module, other, target, table),
      );
      const data = { ...page, edition: edition.href, counterparts };
      site.page("article", hrefOf(module), data, sidebar);
    }
  }
}

/** Writes the pages of the modules that are the same for every edition. */
export function writeLibraryReference(
  libraries: PackageDocs[],
  table: SymbolTable,
  site: SiteWriter,
): void {
  const sidebar = libraries.map((library) => ({
    title: library.name,
    links: table.modulesOf(library).map(linkTo),
  }));
  const filled = sidebar.filter((group) => group.links.length > 0);
  for (const module of libraries.flatMap((library) => table.modulesOf(library))) {
    site.page("article", hrefOf(module), modulePage(module, table), filled);
  }
}

function linkTo(module: DocumentedModule): Link {
  return { label: module.path.replace(/^types\//, "") || "index", href: hrefOf(module) };
}

function sidebarOf(modules: DocumentedModule[]): LinkGroup[] {
  // The indexes of a group are reached from the package's own.
  const listed = modules.filter(
    ({ path, symbols }) => symbols.length > 0 || /^(types\/)?[^/]*$/.test(path),
  );
  const groups = groupBy(listed, ({ path }) => (path.startsWith("types/") ? "Types" : "Modules"));
  return [...groups]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([title, members]) => ({
      title,
      links: members.map(linkTo).sort((a, b) => a.href.localeCompare(b.href, "en")),
    }));
}

/** A kind's page, its model class and its Pulumi resource lead to each other. */
function relatedIn(edition: Edition, path: string, table: SymbolTable): Related {
  const related = new Map<string, Link[]>();
  for (const kind of documentedKinds(edition)) {
    const { module, name, className } = typeOf(edition.api, kind.type);
    if (module !== path) continue;
    const tree = { label: "Field tree", href: kindHref(edition, kind.type) };
    const beside = (label: string, found?: Link) => (found ? [tree, { ...found, label }] : [tree]);
    related.set(className, beside("Pulumi", table.find(edition.pulumi, module, name)));
    related.set(name, beside("Model", table.find(edition.models, module, className)));
  }
  return (name) => related.get(name) ?? [];
}

function counterpartOf(
  module: DocumentedModule,
  other: Edition,
  target: Target,
  table: SymbolTable,
): Counterpart {
  const same = table.module(other[target], module.path);
  if (same) return { href: hrefOf(same) };
  const notice = `${specifierOf(module)} has no counterpart in ${other.title}.`;
  return { href: other[target].href, missing: { hint: "not served", notice, replaced: false } };
}
