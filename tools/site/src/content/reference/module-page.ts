import { compareText, groupBy } from "@kindsmith/core/model/collections";
import type { ArticlePage, Html } from "../../shared/pages";
import { renderDescription } from "../text/description";
import { codeBlock, escapeHtml, highlight } from "../text/html";
import { specifierOf } from "./modules";
import type { ReflectedSymbol } from "./reflected";
import { codeHtml, keywordOf, type SymbolRole, sameAs, symbolSection } from "./symbol-section";
import type { DocumentedModule, SymbolTable } from "./symbol-table";

/** What the API model adds to TypeDoc's view of a generated module. */
export interface ModuleGuide {
  roleOf(name: string): SymbolRole;
  /** A program that starts by importing from the module. */
  example?: string;
}

const BY_KEYWORD: Record<string, string> = {
  class: "Classes",
  function: "Functions",
  const: "Constants",
};

const GROUP_ORDER = [
  "Kinds",
  "Resources",
  "Patch resources",
  "Functions",
  "Constants",
  "Classes",
  "Resource inputs",
  "Constructor arguments",
  "Input types",
  "Output types",
  "Types",
];

/** On a page with more members than this, each symbol starts as one line. */
const MAX_OPEN_MEMBERS = 150;

/** The reference of one module, with an anchor for each symbol and each member. */
export function modulePage(
  module: DocumentedModule,
  table: SymbolTable,
  guide: ModuleGuide = { roleOf: () => ({}) },
): ArticlePage {
  const title = specifierOf(module);
  const symbols = [...module.symbols, ...table.passedOnBy(module)];
  const byName = groupBy(symbols, ({ name }) => name);
  const ownIds = new Set(module.symbols.map(({ id }) => id));
  const otherExports = module.reexports
    .filter(({ name }) => !byName.has(name))
    .sort((a, b) => compareText(a.name, b.name));
  const otherNames = groupBy(otherExports, ({ id }) => id);
  const aliasesOf = groupBy(module.symbols, (symbol) => sameAs(symbol, table)?.label);
  const otherFieldsOf = (name: string) =>
    (aliasesOf.get(name) ?? [])
      .map((alias) => alias.name)
      .filter((alias) => alias !== `${name}Init` && alias !== `${name}Patch`);

  const folded = symbols.flatMap(({ members }) => members).length > MAX_OPEN_MEMBERS;

  const entries = [...byName]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, declared]) => {
      const first = declared[0] as ReflectedSymbol;
      const role = guide.roleOf(name);
      const sections = declared.map((symbol) =>
        symbolSection(symbol, {
          table,
          role,
          aliases: otherFieldsOf(name),
          folded,
          anchored: symbol === first,
          otherNames: symbol === first ? (otherNames.get(first.id) ?? []).map((e) => e.name) : [],
        }),
      );
      const group = role.group ?? BY_KEYWORD[keywordOf(first)] ?? "Types";
      return { first, group, html: sections.join("") };
    })
    .sort((a, b) => GROUP_ORDER.indexOf(a.group) - GROUP_ORDER.indexOf(b.group));
  const groups = [...groupBy(entries, ({ group }) => group)];
  const reexports = otherExports
    .filter(({ id }) => !ownIds.has(id))
    .map(({ name, id }) => `<li id="${escapeHtml(name)}">${codeHtml([{ name, id }], table)}</li>`);
  const leading = entries.map(({ first }) => first);

  return {
    title,
    packages: module.owner.note && [module.owner.note],
    heading: escapeHtml(title).replaceAll("/", "/<wbr>"),
    reference: true,
    body: [
      opening(guide.example ?? importLine(title, leading)),
      renderDescription(module.description),
      ...groups.map(([group, own]) => `<h2>${group}</h2>${own.map(({ html }) => html).join("")}`),
      reexports.length > 0 ? `<h2>Re-exports</h2><ul class="names">${reexports.join("")}</ul>` : "",
    ].join(""),
    contents: [],
    groups: groups.map(([group, own]) => ({
      title: group,
      links: own.map(({ first: { name } }) => ({
        label: name,
        href: `#${encodeURIComponent(name)}`,
      })),
    })),
  };
}

function opening(code: string): Html {
  return `<div class="opening">${codeBlock(highlight(code, "ts"))}</div>`;
}

const IMPORTED_NAMES = 3;

function importLine(specifier: string, symbols: ReflectedSymbol[]): string {
  const from = `from ${JSON.stringify(specifier)};`;
  if (symbols.length === 0) return `import * as api ${from}`;
  const isType = (symbol: ReflectedSymbol) => ["type", "interface"].includes(keywordOf(symbol));
  const values = symbols.filter((symbol) => !isType(symbol));
  const names = (values.length > 0 ? values : symbols).slice(0, IMPORTED_NAMES).map((s) => s.name);
  return `import ${values.length > 0 ? "" : "type "}{ ${names.join(", ")} } ${from}`;
}
