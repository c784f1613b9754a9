import {
  Application,
  type Comment,
  type CommentDisplayPart,
  DeclarationReflection,
  type LiteralType,
  makeRecursiveVisitor,
  type ProjectReflection,
  ReferenceReflection,
  type Reflection,
  ReflectionKind,
  type ReflectionSymbolId,
  type SignatureReflection,
  type SomeType,
  type TypeParameterReflection,
  TypeScript as ts,
} from "typedoc";
import { propertyName } from "../text/property-name";
import type { Code, Documented, ReflectedModule, ReflectionJob, SymbolId } from "./reflected";
import { RepeatedMembers } from "./repeated-members";

const KEYWORDS = new Map([
  [ReflectionKind.Class, "class"],
  [ReflectionKind.Interface, "interface"],
  [ReflectionKind.TypeAlias, "type"],
  [ReflectionKind.Function, "function"],
  [ReflectionKind.Variable, "const"],
  [ReflectionKind.Enum, "enum"],
]);

/** Runs TypeDoc on a job's declaration files. */
export async function reflect(job: ReflectionJob): Promise<ReflectedModule[]> {
  const app = await Application.bootstrap(
    {
      excludeExternals: true,
      // Installed packages are documented too, so only what they inherit from others is left out.
      externalPattern: ["**/node_modules/{typescript,@types,@pulumi}/**"],
      excludePrivate: true,
      excludeProtected: true,
      excludeInternal: true,
      disableSources: true,
      alwaysCreateEntryPointModule: true,
      readme: "none",
      sort: ["source-order"],
      // Descriptions are full of braces and backticks, about which TypeDoc would only warn.
      logLevel: "Error",
    },
    [],
  );
  const options: ts.CompilerOptions = {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    lib: ["lib.es2023.d.ts"],
    types: [],
    paths: job.paths,
  };
  const host = ts.createCompilerHost(options);
  // TypeDoc parses comments itself. It asks the compiler only where links lead, and we keep their text.
  if (job.generated) host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  const program = ts.createProgram(job.files, options, host);
  const entries = job.files.map((file, index) => {
    const sourceFile = program.getSourceFile(file);
    if (!sourceFile) throw new Error(`TypeDoc cannot read ${file}`);
    return { displayName: String(index), program, sourceFile };
  });
  const convert = () => app.converter.convert(entries);
  const files = new Set(entries.map(({ sourceFile }) => sourceFile));
  const repeated = job.generated
    ? new RepeatedMembers(files, (id) => keyOf(id, job.scope))
    : undefined;
  const project = repeated ? repeated.skipDuring(convert) : convert();
  const reader = new ProjectReader(project, job.scope, repeated);
  return (project.children ?? []).map((module) =>
    reader.module(module, job.files[Number(module.name)] as string),
  );
}

class ProjectReader {
  constructor(
    private readonly project: ProjectReflection,
    private readonly scope: ReflectionJob["scope"],
    private readonly repeated: RepeatedMembers | undefined,
  ) {
    repeated?.learn((member) => this.member(member));
  }

  module(module: DeclarationReflection, file: string): ReflectedModule {
    const children = module.children ?? [];
    return {
      file,
      id: this.idOf(module),
      description: textOf(module.comment?.summary),
      symbols: children
        .filter((child) => !child.kindOf([ReflectionKind.Reference, ReflectionKind.Namespace]))
        .map((child) => ({
          ...this.documented(child, `${KEYWORDS.get(child.kind) ?? ""} `),
          id: this.idOf(child),
          members: this.members(child),
        })),
      reexports: this.reexports(module),
    };
  }

  private members(holder: DeclarationReflection): Documented[] {
    const listed = (holder.children ?? [])
      // What an interface extends may be a computed type, which has no page to look in.
      .filter((member) => !member.inheritedFrom || holder.kindOf(ReflectionKind.Interface));
    const repeated = this.repeated?.membersOf(holder);
    const own = repeated
      ? listed.filter((each) => each.kindOf(ReflectionKind.Constructor))
      : listed;
    return [...own.map((member) => this.member(member)), ...(repeated ?? [])];
  }

  private member(member: DeclarationReflection): Documented {
    member.type?.visit(makeRecursiveVisitor({ union: ({ types }) => sortLiterals(types) }));
    return this.documented(member, member.flags.isStatic ? "static " : "");
  }

  /** A namespace that is no module of its own shows as the dotted names of what it holds. */
  private reexports(holder: DeclarationReflection, prefix = ""): ReflectedModule["reexports"] {
    return (holder.children ?? []).flatMap((child) => {
      const name = prefix + child.name;
      if (child instanceof ReferenceReflection) {
        return [{ name, id: this.idOf(child.tryGetTargetReflectionDeep()) }];
      }
      return child.kindOf(ReflectionKind.Namespace) ? this.reexports(child, `${name}.`) : [];
    });
  }

  private documented(item: DeclarationReflection, prefix: string): Documented {
    const signatures = item.signatures ?? [];
    const comment: Comment | undefined = item.comment ?? signatures[0]?.comment;
    const name = propertyName(item.name);
    const declarations =
      signatures.length > 0
        ? signatures.map((each) => [prefix + name, ...this.signature(each)])
        : [[prefix + (item.flags.isReadonly ? "readonly " : "") + name, ...this.heritage(item)]];
    const parameters = (signatures[0]?.parameters ?? [])
      .filter((parameter) => parameter.comment)
      .map((parameter) => `- \`${parameter.name}\`: ${textOf(parameter.comment?.summary)}`);
    const tags = (comment?.blockTags ?? [])
      .filter(({ tag }) => tag !== "@deprecated")
      .map(({ tag, content }) => `**${labelOf(tag)}**\n${textOf(content)}`);
    const deprecated = comment?.getTag("@deprecated");
    return {
      name: item.name,
      declarations,
      description: [textOf(comment?.summary), parameters.join("\n"), ...tags].join("\n\n").trim(),
      deprecated: deprecated && textOf(deprecated.content),
      callable: signatures.length > 0 || undefined,
      inherited: item.inheritedFrom && true,
    };
  }

  /** All that follows the name of something that is no function. */
  private heritage(item: DeclarationReflection): Code {
    const type = item.type ?? item.getSignature?.type;
    const separator = item.kindOf(ReflectionKind.TypeAlias) ? " = " : ": ";
    const bases = (item.extendedTypes ?? []).map((base) => this.type(base));
    return [
      ...this.typeParameters(item.typeParameters),
      ...(item.flags.isOptional ? ["?"] : []),
      ...(bases.length > 0 ? [" extends ", ...joined(bases)] : []),
      ...(type ? [separator, ...this.type(type)] : []),
    ];
  }

  private signature(signature: SignatureReflection): Code {
    const parameters = (signature.parameters ?? []).map(({ name, flags, type }) => [
      `${flags.isRest ? "..." : ""}${name.replace("__namedParameters", "options")}`,
      flags.isOptional ? "?: " : ": ",
      ...this.type(type),
    ]);
    const constructs = signature.kindOf(ReflectionKind.ConstructorSignature);
    return [
      ...this.typeParameters(signature.typeParameters),
      "(",
      ...joined(parameters),
      ")",
      ...(constructs ? [] : [": ", ...this.type(signature.type)]),
    ];
  }

  private typeParameters(parameters: TypeParameterReflection[] = []): Code {
    const each = parameters.map(({ name, type }) =>
      type ? [name, " extends ", ...this.type(type)] : [name],
    );
    return each.length > 0 ? ["<", ...joined(each), ">"] : [];
  }

  /** TypeDoc's own spelling of a type, with the names that it refers to marked. */
  private type(type: SomeType | undefined): Code {
    if (!type) return ["unknown"];
    const ids = new Map<string, SymbolId>();
    const visitor = makeRecursiveVisitor({
      reference: (reference) => {
        if (reference.refersToTypeParameter) return;
        const { reflection, symbolId, name } = reference;
        const id = reflection ? this.idOf(reflection) : keyOf(symbolId, this.scope);
        ids.set(reflection?.name ?? name, id);
      },
      reflection: ({ declaration }) => visitInside(declaration),
    });
    const visitInside = (reflection: Reflection) => {
      (reflection as { type?: SomeType }).type?.visit(visitor);
      reflection.traverse(visitInside);
    };
    type.visit(visitor);
    return type
      .toString()
      .split(/("(?:[^"\\]|\\.)*"|[\w$.]+)/)
      .filter(Boolean)
      .map((name) => {
        const id = ids.get(name);
        return id ? { name, id } : name;
      });
  }

  private idOf(reflection: Reflection | undefined): SymbolId {
    return reflection instanceof DeclarationReflection
      ? keyOf(this.project.getSymbolIdFromReflection(reflection), this.scope)
      : "";
  }
}

function keyOf(id: ReflectionSymbolId | undefined, scope: ReflectionJob["scope"]): SymbolId {
  if (!id) return "";
  const prefix = scope?.packages.includes(id.packageName) ? scope.prefix : "";
  return `${prefix}${id.packageName}/${id.packagePath}#${id.qualifiedName}`;
}

/** The compiler lists an enum's values in the order in which it first met each, in any file. */
function sortLiterals(types: SomeType[]): void {
  const isValue = (type: SomeType): type is LiteralType & { value: string | number } =>
    type.type === "literal" && type.value !== null;
  const sorted = types.filter(isValue).sort((a, b) => (a.value < b.value ? -1 : 1));
  for (const [index, type] of types.entries()) {
    if (isValue(type)) types[index] = sorted.shift() as SomeType;
  }
}

function joined(parts: Code[]): Code {
  return parts.flatMap((part, index) => (index > 0 ? [", ", ...part] : part));
}

function labelOf(tag: string): string {
  return tag === "@defaultValue" ? "Default" : tag.charAt(1).toUpperCase() + tag.slice(2);
}

function textOf(parts: readonly CommentDisplayPart[] = []): string {
  return parts
    .map((part) => (part.kind === "inline-tag" ? `\`${part.text}\`` : part.text))
    .join("");
}
