import {
  type Field,
  indent,
  leafOf,
  type OutputFile,
  reachableFrom,
  referencesOf,
  requiredOnInput,
  type Shape,
  type TypeDef,
  type TypeId,
  typeOf,
} from "../kit/index.js";
import { type AnnotationPart, annotationOf } from "./annotations.js";
import { changesId } from "./apply-types.js";
import { kindConstructor } from "./kinds.js";
import type { KindConstant, Layout, PythonModule } from "./layout.js";
import {
  docstring,
  documentation,
  isPythonName,
  PythonFile,
  pythonName,
  pythonString,
} from "./python-file.js";

/** The module of one group version: a `TypedDict` for each type, and a constant for each kind. */
export function typedDictModule(layout: Layout, module: PythonModule): OutputFile {
  return new TypedDictModule(layout, module).render();
}

class TypedDictModule {
  private readonly file: PythonFile;
  private readonly visited = new Set<TypeId>();
  private readonly defined = new Set<TypeId>();
  private openBase: string | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly module: PythonModule,
  ) {
    const names = [...module.types, ...module.constants].map(({ name }) => pythonName(name));
    this.file = new PythonFile(layout.paths.get(module.id) as string, names);
  }

  render(): OutputFile {
    const { api, aliases } = this.layout;
    const { types, constants } = this.module;
    for (const type of types) this.define(type);
    const lines = types.flatMap(({ id, name }) => {
      const original = aliases.get(id);
      return original ? [`${pythonName(name)} = ${pythonName(typeOf(api, original).name)}`] : [];
    });
    if (lines.length > 0) this.file.add(lines.join("\n"));
    if (constants.length > 0)
      this.file.add(constants.map((each) => this.constant(each)).join("\n"));
    return this.file.render();
  }

  private constant({ name, kind }: KindConstant): string {
    const { api, root } = this.layout;
    const ids = kind.resource ? [kind.type, changesId(kind.type)] : [kind.type];
    const types = ids.map((id) => pythonName(typeOf(api, id).name)).join(", ");
    const call = kindConstructor(kind);
    return `${name} = ${this.file.member(root, call.name)}[${types}](${call.args})`;
  }

  /** Writes a type after those that it uses, so that few annotations need quotes. */
  private define(type: TypeDef): void {
    const { id } = type;
    if (type.module !== this.module.id || this.layout.aliases.has(id) || this.visited.has(id))
      return;
    this.visited.add(id);
    for (const used of referencesOf(type)) this.define(this.original(used));

    const annotations = new Map(type.fields.map((field) => [field, this.annotation(field)]));
    const marked = (field: Field) => {
      const annotation = annotations.get(field) as string;
      return requiredOnInput(field)
        ? annotation
        : `${this.file.typing("NotRequired")}[${annotation}]`;
    };
    // A key named like a type, such as `int`, would hide that type from the class's other keys.
    const used = new Set([...annotations.values()].flatMap(namesIn));
    const hides = (name: string) => used.has(name) || /^NotRequired_*$/.test(name);
    const quoted = type.fields.filter(({ name }) => !isPythonName(name) || hides(name));
    const name = pythonName(type.name);
    const call = (as: string, fields: Field[]) => {
      const keys = fields.map((f) => `    ${pythonString(f.name)}: ${marked(f)},\n`);
      return `${as} = ${this.file.typing("TypedDict")}("${as}", {\n${keys.join("")}})`;
    };

    // Checkers cannot follow a class whose base leads back to it, so such a type is one call.
    if (!type.open && quoted.some((field) => this.leadsBack(field))) {
      this.file.add(`${call(name, type.fields)}\n${typeDocstring(type, type.fields)}`.trimEnd());
    } else {
      const bases = type.open ? [this.open()] : [];
      if (quoted.length > 0) {
        const base = this.file.unique(`_${name}Keys`);
        this.file.add(call(base, quoted));
        bases.push(base);
      }
      const plain = type.fields.filter((field) => !quoted.includes(field));
      // Saying once that every key is optional is shorter than saying it of each.
      const allOptional = plain.length > 1 && !plain.some(requiredOnInput);
      const members = plain.flatMap((field) => [
        `${field.name}: ${allOptional ? annotations.get(field) : marked(field)}`,
        docstring(documentation(field)),
      ]);
      const body = [typeDocstring(type, quoted), ...members].filter(Boolean).join("\n");
      if (bases.length === 0) bases.push(this.file.typing("TypedDict"));
      const head = `class ${name}(${bases.join(", ")}${allOptional ? ", total=False" : ""}):`;
      this.file.add(`${head}\n${indent(body || "pass", 4)}`);
    }
    this.defined.add(id);
  }

  /** Whether a field holds a type that is still being written, or one that leads to such a type. */
  private leadsBack({ shape }: Field): boolean {
    const leaf = leafOf(shape);
    const reached = reachableFrom(this.layout.api, leaf.type === "ref" ? [leaf.id] : []);
    return [...reached].some((id) => this.visited.has(id) && !this.defined.has(id));
  }

  private annotation(field: Field): string {
    const leaf = leafOf(field.shape);
    // Quotes put off a name that may not be there yet: types and modules can lead back to this one.
    const later = leaf.type === "ref" && !this.defined.has(this.original(leaf.id).id);
    return later ? pythonString(this.expression(field.shape)) : this.expression(field.shape);
  }

  private expression(shape: Shape): string {
    const spell = (part: AnnotationPart) => {
      if (typeof part === "string") return part;
      if ("typing" in part) return this.file.typing(part.typing);
      if ("values" in part) return part.values.join(", ");
      const { module, name } = this.original(part.type);
      const path = this.layout.paths.get(module) as string;
      return (module === this.module.id ? "" : `${this.file.module(path)}.`) + pythonName(name);
    };
    return annotationOf(shape).map(spell).join("");
  }

  private original(id: TypeId): TypeDef {
    return typeOf(this.layout.api, this.layout.aliases.get(id) ?? id);
  }

  /**
   * The base of types that keep unknown keys. Only type checkers see its `extra_items`, which
   * Python itself has from 3.15 on; they all bring their own `typing_extensions`.
   */
  private open(): string {
    if (this.openBase) return this.openBase;
    const [base, extensions] = [this.file.unique("_Open"), this.file.unique("_extensions")];
    const extra = `extra_items=${extensions}.ReadOnly[${this.file.typing("Any")}]`;
    this.file.add(
      [
        `if ${this.file.typing("TYPE_CHECKING")}:`,
        `    import typing_extensions as ${extensions}  # type: ignore`,
        `    class ${base}(${extensions}.TypedDict, ${extra}): ...  # type: ignore`,
        "else:",
        `    class ${base}(${this.file.typing("TypedDict")}): ...`,
      ].join("\n"),
    );
    this.openBase = base;
    return base;
  }
}

/** The names that an annotation looks up, which leaves out the values of a `Literal`. */
function namesIn(annotation: string): string[] {
  return annotation.replace(/(?<=Literal_*)\[.*/s, " None").match(/(?<![.\w])\w+/g) ?? [];
}

/** A type's docstring, which also describes the keys that cannot have their own. */
function typeDocstring(type: TypeDef, keys: Field[]): string {
  const described = keys.map((field) => [`\`${field.name}\`:`, ...documentation(field)].join(" "));
  return docstring([...documentation(type), ...described]);
}
