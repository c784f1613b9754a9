import { compareText, groupBy } from "@kindsmith/core/model/collections";
import { firstSentence } from "../../shared/first-sentence";
import type { Html, Link } from "../../shared/pages";
import { renderDescription } from "../text/description";
import { escapeHtml, link } from "../text/html";
import type { Code, Documented, ReflectedSymbol } from "./reflected";
import type { SymbolTable } from "./symbol-table";

/** What a page knows of a symbol beyond its declaration. */
export interface SymbolRole {
  /** The heading under which it stands. */
  group?: string;
  /** The heading of its fields, such as `Outputs`. */
  fields?: string;
  /** The same thing elsewhere on the site. */
  links?: Link[];
  /** For a Pulumi resource, the type of its arguments. */
  inputs?: Link;
}

export interface SectionContext {
  table: SymbolTable;
  role: SymbolRole;
  /** The other names under which the module exports it. */
  otherNames: string[];
  /** The aliases of it that stand for other fields, and have sections of their own. */
  aliases: string[];
  /** A value and a type may share a name, and only the first then has its anchor. */
  anchored: boolean;
  /** Whether it starts as one line. */
  folded: boolean;
}

export function codeHtml(parts: Code, table: SymbolTable): Html {
  return parts
    .map((part) => {
      if (typeof part === "string") {
        return part.startsWith('"') ? `<q>${escapeHtml(part)}</q>` : escapeHtml(part);
      }
      const href = table.hrefOf(part.id);
      if (!href) return escapeHtml(part.name);
      // Pulumi's input and output types have the same names.
      const side = /\/types\/.*\/(input|output)\/#/.exec(href)?.[1];
      const name = side ? `${side}s.${part.name.replace(/.*\./, "")}` : part.name;
      return link(href, escapeHtml(name));
    })
    .join("");
}

function headOf({ declarations }: Documented): string {
  return String(declarations[0]?.[0]);
}

/** The word that a symbol's declaration starts with, such as `class`. */
export function keywordOf(symbol: ReflectedSymbol): string {
  return headOf(symbol).split(" ")[0] as string;
}

const MEMBER_ORDER = ["Constructor", "Fields", "Methods", "Static members"] as const;

function sortOf(member: Documented): (typeof MEMBER_ORDER)[number] {
  if (member.name === "constructor" && member.callable) return "Constructor";
  if (headOf(member).startsWith("static ")) return "Static members";
  return member.callable ? "Methods" : "Fields";
}

export function symbolSection(symbol: ReflectedSymbol, context: SectionContext): Html {
  const { table, role, otherNames, aliases, anchored } = context;
  const signature = ({ declarations }: Documented) =>
    declarations
      .map(([head, ...rest]) => `<b>${codeHtml([head ?? ""], table)}</b>${codeHtml(rest, table)}`)
      .map((html) => `<code class="signature">${html}</code>`)
      .join("");
  const seen = new Set<string>();
  const memberHtml = (member: Documented) => {
    // A class may have a static and an instance member of one name.
    const id = seen.has(member.name) ? "" : ` id="${escapeHtml(`${symbol.name}.${member.name}`)}"`;
    seen.add(member.name);
    return `<dt${id}>${signature(member)}</dt><dd>${prose(member)}</dd>`;
  };
  const inputs =
    role.inputs &&
    `<h4>Inputs</h4><p>The fields of ${link(role.inputs.href, escapeHtml(role.inputs.label))}.</p>`;
  // Members from several declarations have no order of their own.
  const ordered = symbol.members.some(({ inherited }) => inherited)
    ? symbol.members.toSorted((a, b) => compareText(a.name, b.name))
    : symbol.members;
  const bySort = groupBy(ordered, sortOf);
  const members = MEMBER_ORDER.map((sort) => {
    const own = bySort.get(sort);
    if (!own) return "";
    const title = sort === "Fields" ? (role.fields ?? sort) : sort;
    const list = `<h4>${title}</h4><dl>${own.map(memberHtml).join("")}</dl>`;
    return sort === "Constructor" ? list + (inputs ?? "") : list;
  });

  const called = functionTypeOf(symbol, table);
  const same = sameAs(symbol, table);
  const id = anchored ? ` id="${escapeHtml(symbol.name)}"` : "";
  const name = link(`#${encodeURIComponent(symbol.name)}`, escapeHtml(symbol.name));
  const links = (role.links ?? []).map(({ href, label }) => link(href, escapeHtml(label)));
  const inside = [
    signature(symbol),
    called ? signature(called) : "",
    same ? `<p>It has exactly the fields of ${link(same.href, escapeHtml(same.label))}.</p>` : "",
    prose(symbol),
    called ? prose(called) : "",
    sharedShape(symbol, otherNames, aliases),
    ...members,
  ].join("");
  const start = `<section class="symbol"${id}${same ? sameAttribute(same.label) : ""}>`;
  if (!context.folded) {
    return `${start}<header><h3>${name}</h3>${links.join("")}</header>${inside}</section>`;
  }
  const gist = `<span class="summary">${escapeHtml(firstSentence(symbol.description))}</span>`;
  const line = `<summary><h3>${escapeHtml(symbol.name)}</h3>${gist}</summary>`;
  const own = link(`#${encodeURIComponent(symbol.name)}`, "Link");
  return `${start}<details>${line}<header>${own}${links.join("")}</header>${inside}</details></section>`;
}

/** For a constant whose type is only the name of a function's, that type. */
function functionTypeOf(symbol: ReflectedSymbol, table: SymbolTable): ReflectedSymbol | undefined {
  const [, separator, target, more] = symbol.declarations[0] ?? [];
  if (separator !== ": " || typeof target !== "object" || more) return undefined;
  const type = table.symbol(target.id);
  return type?.declarations[0]?.some((part) => String(part).includes("=>")) ? type : undefined;
}

/** Tells the page where the members of an alias are, so that their anchors lead there. */
function sameAttribute(name: string): Html {
  return ` data-same="${escapeHtml(name)}"`;
}

/** The type that an alias only gives another name. */
export function sameAs(symbol: ReflectedSymbol, table: SymbolTable): Link | undefined {
  const [, separator, target, more] = symbol.declarations[0] ?? [];
  if (separator !== " = " || typeof target !== "object" || more) return undefined;
  const href = table.hrefOf(target.id);
  return href ? { label: target.name, href } : undefined;
}

function sharedShape({ name }: ReflectedSymbol, otherNames: string[], aliases: string[]): Html {
  if (otherNames.length + aliases.length === 0) return "";
  const items = otherNames
    .map(escapeHtml)
    .map((other) => `<li id="${other}"${sameAttribute(name)}>${other}</li>`);
  items.push(...aliases.map((alias) => `<li>${escapeHtml(alias)}</li>`));
  const why =
    "Other fields have exactly this shape, so the package declares it once, under the shortest of their names. It also exports it as:";
  return `<div class="shared"><p>${why}</p><ul class="names">${items.join("")}</ul></div>`;
}

function prose({ description, deprecated, inherited }: Documented): Html {
  // The type that it comes from has the whole text.
  const text = renderDescription(inherited ? firstSentence(description) : description);
  if (deprecated === undefined) return text;
  const reason = description.includes(deprecated) ? "" : renderDescription(deprecated);
  return `<span class="badge removed">deprecated</span>${reason}${text}`;
}
