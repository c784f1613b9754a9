import {
  type Api,
  type ExampleObject,
  type ExampleWriter,
  type Json,
  stringifyJson,
  variableNames,
} from "../kit/index.js";
import { type GoType, META, type NamedType, spellType } from "./go-types.js";
import { type GoPackage, layOut } from "./layout.js";
import { fieldName, goModulePath, KEYWORDS, packageFolder, packageName } from "./names.js";
import { goString } from "./text.js";

const layouts = new WeakMap<Api, GoPackage[]>();

/** Thrown for a value that has no plain literal, such as a time or a key that no field declares. */
class NoLiteral extends Error {}

/** Declarations for the top level of a file. The embedded minors are in k8s.io/api, and get none. */
export const example: ExampleWriter = (objects) => {
  if (objects.some((object) => object.edition.prefix || !rootOf(object))) return undefined;
  const imports = new Map<string, string>();
  const variables = variableNames(objects, [...KEYWORDS, "resource", "runtime", "ptr", "string"]);
  const declarations = objects.map((object, index) =>
    declaration(object, variables[index] as string, imports),
  );
  const lines = [...imports.keys()].sort().map((path) => {
    const name = imports.get(path) as string;
    return `\t${path.endsWith(`/${name}`) ? "" : `${name} `}${goString(path)}\n`;
  });
  const code = [`import (\n${lines.join("")})`, ...declarations].join("\n\n");
  return { label: "Go", language: "go", code };
};

function packagesOf({ edition: { api } }: ExampleObject): GoPackage[] {
  if (!layouts.has(api)) layouts.set(api, layOut(api));
  return layouts.get(api) as GoPackage[];
}

function rootOf(object: ExampleObject): NamedType | undefined {
  const structs = packagesOf(object).flatMap((each) => each.structs);
  const struct = structs.find(({ type }) => type.id === object.kind.type);
  return struct && { form: "named", name: struct.name, module: struct.type.module };
}

/** A struct literal, or else the manifest's JSON and the call that decodes it. */
function declaration(object: ExampleObject, variable: string, imports: Map<string, string>) {
  const root = rootOf(object) as NamedType;
  const writer = (names = imports) =>
    new LiteralWriter(packagesOf(object), goModulePath(object), names);
  try {
    // Go refuses an unused import, so an attempt that may fail must leave none behind.
    writer(new Map()).literal(root, object.manifest, "");
    return `var ${variable} = &${writer().literal(root, object.manifest, "")}`;
  } catch (error) {
    if (!(error instanceof NoLiteral)) throw error;
    const json = rawString(stringifyJson(object.manifest, 2));
    const decode = `${writer().imported("encoding/json")}.Unmarshal([]byte(${json}), ${variable})`;
    return `var ${variable} = &${writer().spell(root)}{}\nvar ${variable}Err = ${decode}`;
  }
}

function rawString(text: string): string {
  return /[`\ufeff]/.test(text) ? goString(text) : `\`${text}\``;
}

const fitsInt32 = (value: Json) => value === (Number(value) | 0);

const STRINGS = { form: "map", of: { form: "named", name: "string" } } as const;

class LiteralWriter {
  constructor(
    private readonly packages: GoPackage[],
    private readonly modulePath: string,
    /** The program's imports: each one's name by its path. */
    private readonly names: Map<string, string>,
  ) {}

  /** The name by which the example refers to a package. */
  imported(path: string, wanted = path.replace(/.*\//, "")): string {
    if (!this.names.has(path)) {
      const isTaken = [...this.names.values()].includes(wanted);
      this.names.set(path, isTaken ? `${wanted}_${this.names.size}` : wanted);
    }
    return this.names.get(path) as string;
  }

  spell(type: GoType): string {
    return spellType(type, ({ name, module, library }) => {
      if (library)
        return `${this.imported(library, library === META ? "metav1" : undefined)}.${name}`;
      if (!module) return name;
      const path = `${this.modulePath}/${packageFolder(module)}`;
      return `${this.imported(path, packageName(module))}.${name}`;
    });
  }

  /** @param isItem whether it stands in a slice or a map, where Go infers a struct's type */
  literal(type: GoType, value: Json, indent: string, isItem = false): string {
    if (value === null) throw new NoLiteral();
    if (type.form === "pointer") {
      const inner = this.literal(type.of, value, indent);
      if (inner.endsWith("}")) return `&${inner}`;
      const pointerTo = `${this.imported("k8s.io/utils/ptr")}.To`;
      const isInferred = inner.endsWith(")") || /^(string|bool)$/.test(this.spell(type.of));
      return `${pointerTo}${isInferred ? "" : `[${this.spell(type.of)}]`}(${inner})`;
    }
    const call = type.form === "named" && this.libraryCall(type, value);
    if (call) return call;
    if (typeof value !== "object") {
      if (type.form !== "named" || type.library) throw new NoLiteral();
      if (type.name === "int32" && !fitsInt32(value)) throw new NoLiteral();
      return typeof value === "string" ? goString(value) : String(value);
    }
    const inner = `${indent}\t`;
    const items = Object.entries(value).flatMap(([key, item]) => {
      if (type.form !== "named") {
        const label = type.form === "map" ? `${goString(key)}: ` : "";
        return label + this.literal(type.of, item, inner, true);
      }
      const field = this.fieldOf(type, key, item);
      return field ? `${field.name}: ${this.literal(field.type, item, inner)}` : [];
    });
    const body = items.map((item) => `${inner}${item},\n`).join("");
    return `${isItem ? "" : this.spell(type)}{${body && `\n${body}${indent}`}}`;
  }

  private libraryCall({ name, library }: NamedType, value: Json): string | undefined {
    if (!library || library === META) return undefined;
    const from = this.imported(library);
    if (name === "Quantity") return `${from}.MustParse(${goString(String(value))})`;
    if (name !== "IntOrString") {
      return `${from}.RawExtension{Raw: []byte(${rawString(stringifyJson(value))})}`;
    }
    if (typeof value === "string") return `${from}.FromString(${goString(value)})`;
    if (!fitsInt32(value)) throw new NoLiteral();
    return `${from}.FromInt32(${value})`;
  }

  /** Gives nothing for `apiVersion` and `kind`, which a client's scheme fills in. */
  private fieldOf({ name, module }: NamedType, key: string, value: Json) {
    if (!module) {
      if (
        name !== "ObjectMeta" ||
        !/^(name|namespace|generateName|labels|annotations)$/.test(key)
      ) {
        throw new NoLiteral();
      }
      return { name: fieldName(key), type: typeof value === "string" ? STRINGS.of : STRINGS };
    }
    const structs = this.packages.find((each) => each.module === module)?.structs;
    const struct = structs?.find((each) => each.name === name);
    const field = struct?.fields.find(({ json }) => json === key);
    if (field || (struct?.kind && ["apiVersion", "kind"].includes(key))) return field;
    throw new NoLiteral();
  }
}
