import { groupBy } from "@kindsmith/core/model/collections";
import type { Counterpart, Link, LinkGroup } from "../../shared/pages";
import type { KindContext } from "../kinds/kind-page";
import { type Edition, type PackageDocs, REFERENCE_TARGETS } from "../site";
import type { SiteContent } from "../site-content";
import { moduleGuide } from "./module-guide";
import { modulePage } from "./module-page";
import { hrefOf, specifierOf } from "./modules";
import type { DocumentedModule, SymbolTable } from "./symbol-table";

type Target = "models" | "pulumi";

/** Writes the pages of an edition's two packages. */
export function writeEditionReference(context: KindContext, site: SiteContent): void {
  const { series, edition, symbols: table } = context;
  for (const target of REFERENCE_TARGETS) {
    const modules = table.modulesOf(edition[target]);
    const sidebar = sidebarOf(modules);
    for (const module of modules) {
      const data = () => ({
        ...modulePage(module, table, moduleGuide(context, target, module.path)),
        edition: edition.href,
        counterparts: series.editions.map((other) => counterpartOf(module, other, target, table)),
      });
      site.page("article", hrefOf(module), data, sidebar);
    }
  }
}

/** Writes the pages of the modules that are the same for every edition. */
export function writeLibraryReference(
  libraries: PackageDocs[],
  table: SymbolTable,
  site: SiteContent,
): void {
  const sidebar = libraries.map((library) => ({
    title: library.name,
    links: table.modulesOf(library).map(linkTo),
  }));
  const filled = sidebar.filter((group) => group.links.length > 0);
  for (const module of libraries.flatMap((library) => table.modulesOf(library))) {
    site.page("article", hrefOf(module), () => modulePage(module, table), filled);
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

function counterpartOf(
  module: DocumentedModule,
  other: Edition,
  target: Target,
  table: SymbolTable,
): Counterpart {
  const same = table.module(other[target], module.path);
  if (same) return { href: hrefOf(same) };
  const notice = `${specifierOf(module)} has no counterpart in ${other.title}.`;
  return {
    href: (other[target] ?? other).href,
    missing: { hint: "not served", notice, replaced: false },
  };
}
