import {
  Context,
  type DeclarationReflection,
  type Reflection,
  ReflectionKind,
  type ReflectionSymbolId,
  TypeScript as ts,
} from "typedoc";
import type { Documented, SymbolId } from "./reflected";

/** One field or method of one class or interface. */
interface Occurrence {
  /** All that decides how it reads. Members with the same wording differ only in their targets. */
  wording: string;
  /** The declarations that its types name, in order. */
  targets: SymbolId[];
  inherited: boolean;
}

/** The occurrence of a wording that TypeDoc reads. */
interface First extends Occurrence {
  holder: DeclarationReflection;
  symbol: ts.Symbol;
  isStatic: boolean;
}

/** By wording. They outlast a job, because a version of an API mostly repeats the one before. */
const readings = new Map<string, { member: Documented; targets: SymbolId[] }>();

/**
 * Has TypeDoc read each wording of a member only once. Members are most of its work, and generated
 * packages repeat them in constructors' arguments, in Pulumi's types, and in every version.
 *
 * It is only for generated code, whose mapped types do the same to every member that they pass on.
 */
export class RepeatedMembers {
  private readonly byHolder = new Map<Reflection, Occurrence[]>();
  private readonly firsts = new Map<string, First>();

  /** @param files the generated ones. A standalone package also passes on hand-written types. */
  constructor(
    private readonly files: Set<ts.SourceFile>,
    private readonly idOf: (id: ReflectionSymbolId) => SymbolId,
  ) {}

  /** Runs a conversion in which TypeDoc passes over the repeats. It has no option for that. */
  skipDuring<T>(convert: () => T): T {
    const { shouldIgnore } = Context.prototype;
    const isRepeat = this.isRepeat.bind(this);
    Context.prototype.shouldIgnore = function (symbol) {
      return isRepeat(this, symbol) || shouldIgnore.call(this, symbol);
    };
    try {
      return convert();
    } finally {
      Context.prototype.shouldIgnore = shouldIgnore;
    }
  }

  /** Keeps the members that TypeDoc did read. Call it once, before `membersOf`. */
  learn(read: (member: DeclarationReflection) => Documented): void {
    for (const { wording, targets, holder, symbol, isStatic } of this.firsts.values()) {
      const child = holder.children?.find(
        ({ escapedName, flags }) =>
          escapedName === symbol.escapedName && flags.isStatic === isStatic,
      );
      if (child) readings.set(wording, { member: read(child), targets });
    }
  }

  /** All of a class's or an interface's members but its constructor, if it is a generated one. */
  membersOf(holder: Reflection): Documented[] | undefined {
    return this.byHolder.get(holder)?.flatMap(({ wording, targets, inherited }) => {
      const reading = readings.get(wording);
      // TypeDoc leaves some out, such as private ones.
      if (!reading) return [];
      const declarations = reading.member.declarations.map((code) =>
        code.map((part) =>
          typeof part === "string"
            ? part
            : { ...part, id: targets[reading.targets.indexOf(part.id)] ?? part.id },
        ),
      );
      return { ...reading.member, declarations, inherited: inherited || undefined };
    });
  }

  private isRepeat(context: Context, symbol: ts.Symbol): boolean {
    if (!context.scope.kindOf(ReflectionKind.ClassOrInterface)) return false;
    const holder = context.scope as DeclarationReflection;
    const own = context.getSymbolFromReflection(holder)?.declarations ?? [];
    if (!own.every((declaration) => this.files.has(declaration.getSourceFile()))) return false;
    const inherited = !symbol.declarations?.some(({ parent }) => own.some((d) => d === parent));
    // A class's page links to its base, and does not list what comes from there.
    if (inherited && holder.kindOf(ReflectionKind.Class)) return true;

    const { text, named } = describeMember(context, symbol);
    const wording = inherited ? `${genericBasesOf(own)}\0${text}` : text;
    const targets = named.map((each) => this.idOf(context.createSymbolId(each)));
    const occurrence = { wording, targets, inherited };
    if (!this.byHolder.has(holder)) this.byHolder.set(holder, []);
    this.byHolder.get(holder)?.push(occurrence);
    if (readings.has(wording) || this.firsts.has(wording)) return true;
    this.firsts.set(wording, { ...occurrence, holder, symbol, isStatic: context.shouldBeStatic });
    return false;
  }
}

/** The generic types, such as `Omit`, that an interface extends. They may change a member's type. */
function genericBasesOf(declarations: ts.Declaration[]): string {
  return declarations
    .flatMap((declaration) => (declaration as ts.InterfaceDeclaration).heritageClauses ?? [])
    .flatMap((clause) => clause.getText().match(/\w+</g) ?? [])
    .join("");
}

/** A member's text with its comment, and what each name in its types stands for. */
function describeMember(context: Context, member: ts.Symbol) {
  const named: ts.Symbol[] = [];
  const parts: unknown[] = [];
  const visit = (node: ts.Node): void => {
    const found = ts.isTypeReferenceNode(node) && context.getSymbolAtLocation(node.typeName);
    if (found) {
      const symbol = context.resolveAliasedSymbol(found);
      const isNew = !named.includes(symbol);
      if (isNew) named.push(symbol);
      parts.push(symbol.name, named.indexOf(symbol));
      // TypeDoc may write what an alias stands for in its place.
      const alias = isNew && symbol.declarations?.find(ts.isTypeAliasDeclaration);
      if (alias) {
        parts.push(alias.type.getText());
        visit(alias.type);
      }
    }
    ts.forEachChild(node, visit);
  };
  for (const declaration of member.declarations ?? []) {
    parts.push(declaration.getFullText());
    visit(declaration);
  }
  return { text: parts.join("\0"), named };
}
