import {
  indent,
  type Json,
  type Kind,
  leafOf,
  type OutputFile,
  referencesOf,
  type TypeDef,
  type TypeId,
  typeOf,
} from "../kit/index.js";
import {
  docstring,
  documentation,
  PythonFile,
  pythonName,
  pythonScalar,
  pythonString,
} from "../python/python-file.js";
import { attributeAnnotation, type Check, type Part } from "./annotations.js";
import { type Attribute, filesOfModule, type Layout } from "./layout.js";
import { impliedAlias } from "./names.js";

/** The module of one group version: a file, or for several CRDs a folder with a file for each. */
export function modelModule(layout: Layout, id: string, types: TypeDef[]): OutputFile[] {
  const path = layout.paths.get(id) as string;
  const files = types.every(({ custom }) => custom) ? [...filesOfModule(layout.api, types)] : [];
  if (files.length < 2) return [new ModelFile(layout, path, types).render()];

  const namesIn = (some: TypeDef[]) => some.map(({ name }) => pythonName(name));
  const index = new PythonFile(`${path}/__init__`, namesIn(types));
  const imports = files.flatMap(([file, some]) =>
    namesIn(some).map((name) => `    from .${file} import ${name} as ${name}\n`),
  );
  const table = files.map(([file, some]) => `        "${file}": "${namesIn(some).join(" ")}",\n`);
  const load = `${index.member(layout.root, "load_on_demand")}(__name__, {\n${table.join("")}    })`;
  index.add(`if ${index.typing("TYPE_CHECKING")}:\n${imports.join("")}else:\n    ${load}`);
  return [
    index.render(),
    ...files.map(([file, some]) => new ModelFile(layout, `${path}/${file}`, some).render()),
  ];
}

class ModelFile {
  private readonly file: PythonFile;
  private readonly own: Set<TypeId>;
  private readonly visited = new Set<TypeId>();
  private readonly defined = new Set<TypeId>();

  constructor(
    private readonly layout: Layout,
    path: string,
    private readonly types: TypeDef[],
  ) {
    this.own = new Set(types.map(({ id }) => id));
    this.file = new PythonFile(
      path,
      types.map(({ name }) => pythonName(name)),
    );
  }

  render(): OutputFile {
    // The server reads a built-in kind's nulls and empty strings in another way than a CRD's.
    if (!this.types.some(({ custom }) => custom)) this.file.add("_BUILT_IN = True");
    for (const type of this.types) this.define(type);
    return this.file.render();
  }

  /** Writes a type after those that it uses, so that few annotations need quotes. */
  private define(type: TypeDef): void {
    if (!this.own.has(type.id) || this.visited.has(type.id)) return;
    this.visited.add(type.id);
    const { api, root } = this.layout;
    for (const used of referencesOf(type)) this.define(typeOf(api, used));

    const kind = this.layout.kindOf(type);
    const bases = [...(kind ? ["Kind"] : []), ...(type.open ? ["OpenModel"] : [])];
    const list = (bases.length > 0 ? bases : ["Model"]).map((base) => this.file.member(root, base));
    const body = [
      docstring(documentation(type)),
      ...(kind ? constantsOf(kind) : []),
      ...this.layout.attributesOf(type).flatMap((attribute) => this.attribute(attribute)),
    ];
    const head = `class ${pythonName(type.name)}(${list.join(", ")}):`;
    this.file.add(`${head}\n${indent(body.filter(Boolean).join("\n") || "pass", 4)}`);
    this.defined.add(type.id);
  }

  private attribute(attribute: Attribute): string[] {
    const { name, field, presence } = attribute;
    let parts = attributeAnnotation(attribute);
    // Inside `Annotated`, type checkers do not take the alias for the constructor's parameter.
    if (impliedAlias(name) !== field.name) {
      const alias: Check = { call: "Field", args: [`alias=${pythonString(field.name)}`] };
      parts = [{ checked: parts, by: [alias] }];
    }
    const leaf = leafOf(field.shape);
    const later = leaf.type === "ref" && this.own.has(leaf.id) && !this.defined.has(leaf.id);
    const line = `${name}: ${later ? pythonString(this.spell(parts)) : this.spell(parts)}`;
    if (presence === "fixed") return [`${line} = ${pythonString(String(field.shape.enum?.[0]))}`];
    return [presence === "required" ? line : `${line} = None`, docstring(documentation(field))];
  }

  private spell(parts: Part[]): string {
    const { file, layout } = this;
    const call = ({ call, args }: Check) => {
      const name = call === "Field" ? file.use("pydantic", call) : file.member(layout.root, call);
      return `${name}(${args.join(", ")})`;
    };
    const spellPart = (part: Part) => {
      if (typeof part === "string") return part;
      if ("typing" in part) return file.typing(part.typing);
      if ("integer" in part) return file.member(layout.root, part.integer);
      if ("values" in part) return part.values.join(", ");
      if ("checked" in part) {
        const all = [this.spell(part.checked), ...part.by.map(call)];
        return `${file.typing("Annotated")}[${all.join(", ")}]`;
      }
      const { module, name } = typeOf(layout.api, part.type);
      if (this.own.has(part.type)) return pythonName(name);
      return `${file.module(layout.paths.get(module) as string)}.${pythonName(name)}`;
    };
    return parts.map(spellPart).join("");
  }
}

/** The statements that give a kind's class what a client needs to find its objects. */
function constantsOf({ group, version, kind, resource }: Kind): string[] {
  const values: Record<string, Exclude<Json, object>> = {
    GROUP: group,
    VERSION: version,
    KIND: kind,
    ...(resource && { PLURAL: resource.plural, NAMESPACED: resource.scope === "Namespaced" }),
  };
  const lines = Object.entries(values).map(([name, value]) => `${name} = ${pythonScalar(value)}`);
  return resource?.subresources.includes("status")
    ? [...lines, "HAS_STATUS_SUBRESOURCE = True"]
    : lines;
}
