import {
  bracketed,
  type Comments,
  commentsLeftOut,
  groupBy,
  type Json,
  type LiteralSyntax,
} from "../kit/index.js";
import type { Library, Member } from "./api-types.js";
import type { ExampleImports } from "./example-imports.js";
import type { IndexedPackage } from "./example-packages.js";
import {
  aligned,
  isCanonicalQuantity,
  jsonLiteral,
  textLiteral,
  textOfBase64,
} from "./example-text.js";
import { type GoType, type NamedType, spellType } from "./go-types.js";
import type { GoStruct } from "./layout.js";
import { importAlias, packageFolder } from "./names.js";
import { hasJsonMethods } from "./struct-fields.js";
import { comment, goString } from "./text.js";

/** Thrown for a value that no literal gives exactly, such as a time with an offset. */
class NoLiteral extends Error {}

/** Thrown for a key that a built-in type lacks, which decoding would drop as well. */
export class NoField extends Error {}

const SYNTAX: LiteralSyntax = { indent: "\t", padding: "", key: goString, scalar: String, comment };

/** The times that Go writes as they are given, by the name of their type. */
const TIMES = new Map([
  ["Time", /^([1-9]\d{3})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)Z$/],
  ["MicroTime", /^([1-9]\d{3})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)\.(\d{6})Z$/],
]);

const fitsInt32 = (value: Json) => value === (Number(value) | 0);
const holdsJson = (type: GoType) =>
  type.form === "named" && !!type.library && /^(RawExtension|JSON|FieldsV1)$/.test(type.name);
const isObject = (value: Json): value is Record<string, Json> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Where a literal stands. */
interface Spot {
  indent: string;
  column: number;
  comments?: Comments | undefined;
  /** Whether it is in a slice or a map, where Go infers a composite literal's type. */
  isItem?: boolean;
}

/** One member of a composite literal. */
interface Entry {
  label: string;
  type: GoType;
  value: Json;
  /** The keys whose comments it takes: its own, or those that an embedded struct holds. */
  key: string | string[];
}

/** Writes the values of one object. */
export class LiteralWriter {
  private readonly written = new Set<Comments | undefined>();

  /** @param packages the generated ones by group version, of which a built-in kind has none */
  constructor(
    private readonly packages: Map<string, IndexedPackage>,
    private readonly library: Library,
    private readonly modulePath: string,
    private readonly imports: ExampleImports,
    private readonly width: number,
  ) {}

  /** Whether the comments inside a value were written. JSON has no place for them. */
  hasWritten(comments: Comments | undefined): boolean {
    return this.written.has(comments);
  }

  /** A value's literal, or else a call that decodes its JSON. */
  literal(type: GoType, value: Json, spot: Spot): string {
    // In a custom resource, only a struct that reads its own JSON remembers how that was written.
    const struct = this.structOf(type.form === "pointer" ? type.of : type);
    if (this.packages.size > 0 && !(struct && hasJsonMethods(struct)))
      return this.exact(type, value, spot);
    const forgetImports = this.imports.mark();
    try {
      return this.exact(type, value, spot);
    } catch (error) {
      if (!(error instanceof NoLiteral)) throw error;
      forgetImports();
      return `${this.imports.fromJson()}[${this.spell(type)}](${jsonLiteral(value, spot.indent)})`;
    }
  }

  /** @param declared the named type that is defined as `type`, if there is one */
  private exact(type: GoType, value: Json, spot: Spot, declared = type): string {
    if (type.form === "named") return this.named(type, value, spot);
    if (value === null && !(type.form === "pointer" && holdsJson(type.of))) return "nil";
    if (type.form === "pointer") return this.pointer(type.of, value, spot);
    if (typeof value === "string") {
      const text = textOfBase64(value);
      if (text === undefined) throw new NoLiteral();
      return `[]byte(${textLiteral(text)})`;
    }
    if (typeof value !== "object" || value === null) throw new NoLiteral();
    const entries = Object.entries(value).map(([key, item]) => {
      const label = type.form === "map" ? (this.constant(type.key, key) ?? goString(key)) : "";
      return { key, label, type: type.of, value: item };
    });
    return this.composite(declared, entries, spot, true);
  }

  private pointer(type: GoType, value: Json, spot: Spot): string {
    const inner = this.exact(type, value, { ...spot, isItem: false });
    if (inner.endsWith("}")) return `&${inner}`;
    const isTyped = !/^["`\d-]|^(true|false)$/.test(inner);
    const isInferred = isTyped || (type.form === "named" && /^(string|bool)$/.test(type.name));
    const pointerTo = `${this.imports.use("k8s.io/utils/ptr")}.To`;
    return `${pointerTo}${isInferred ? "" : `[${this.spell(type)}]`}(${inner})`;
  }

  private named(type: NamedType, value: Json, spot: Spot): string {
    const definition = this.definitionOf(type);
    if (Array.isArray(definition)) return this.struct(type, definition, value, spot);
    const constant = this.constant(type, value);
    if (constant) return constant;
    if (definition) return this.exact(definition, value, spot, type);
    if (type.library) return this.readByItself(type, value, spot);
    if (typeof value === "object") throw new NoLiteral();
    if (type.name === "int32" && !fitsInt32(value)) throw new NoLiteral();
    if (type.name === "float64" && typeof value === "bigint") throw new NoLiteral();
    return typeof value === "string" ? textLiteral(value) : String(value);
  }

  /** The constant that a type has for a value, such as `corev1.ProtocolTCP`. */
  private constant(type: GoType | undefined, value: Json): string | undefined {
    if (type?.form !== "named" || typeof value === "object") return undefined;
    const name = type.library
      ? this.library.constant(type, String(value))
      : this.packageOf(type)?.constants.get(`${type.name} ${value}`);
    return name && this.spell({ ...type, name });
  }

  private struct(type: NamedType, fields: Member[], value: Json, spot: Spot): string {
    if (!isObject(value)) throw new NoLiteral();
    const named = (wanted: string) => fields.find(({ name }) => name === wanted);
    const [nulls, unknown] = [named("NullFields"), named("UnknownFields")];
    const byField = groupBy(Object.keys(value), (key) => {
      const field = this.fieldFor(fields, key);
      return (field && !field.required && value[key] === null && nulls) || field || unknown;
    });
    const entries = [...byField].map(([field, keys]): Entry => {
      if (!field && this.packages.size > 0) throw new NoLiteral();
      if (!field)
        throw new NoField(`Go's ${this.spell(type)} has no field ${goString(keys[0] ?? "")}`);
      const entry = { label: field.name, type: field.type };
      if (field === nulls) return { ...entry, key: keys, value: keys };
      const members = keys.map((key): [string, Json] => [key, value[key] as Json]);
      if (field.json === undefined) {
        return { ...entry, key: keys, value: Object.fromEntries(members) };
      }
      return { ...entry, key: field.json, value: value[field.json] as Json };
    });
    return this.composite(type, entries, spot, false);
  }

  private fieldFor(fields: Member[], key: string): Member | undefined {
    return fields.find(({ json, type }) => {
      const embedded = json === undefined && type.form === "named" && this.definitionOf(type);
      return Array.isArray(embedded) ? this.fieldFor(embedded, key) : json === key;
    });
  }

  /** One of the libraries' types whose JSON is not that of its fields. */
  private readByItself(type: NamedType, value: Json, spot: Spot): string {
    const beside = (name: string) => this.spell({ ...type, name });
    const withField = (label: string, type: GoType) =>
      `{${label}: ${this.literal(type, value, { ...spot, isItem: false })}}`;
    const prefix = () => (spot.isItem ? "" : this.spell(type));
    const { name } = type;
    if (holdsJson(type)) {
      return `${prefix()}{Raw: []byte(${jsonLiteral(value, spot.indent)})}`;
    }
    if (name === "Quantity" && (this.packages.size === 0 || isCanonicalQuantity(value))) {
      return `${beside("MustParse")}(${goString(String(value).trim())})`;
    }
    if (name === "IntOrString") {
      if (typeof value === "string") return `${beside("FromString")}(${goString(value)})`;
      if (fitsInt32(value)) return `${beside("FromInt32")}(${value})`;
    }
    const time = TIMES.get(name)?.exec(String(value));
    if (time) {
      const parts = [...time.slice(1, 7).map(Number), 1000 * Number(time[7] ?? 0)];
      const date = `${parts.join(", ")}, ${this.imports.use("time")}.UTC`;
      return `${beside(name === "Time" ? "Date" : "DateMicro")}(${date})`;
    }
    if (name === "JSONSchemaPropsOrBool" && typeof value === "boolean") {
      return `${prefix()}{Allows: ${value}}`;
    }
    if (/^JSONSchemaPropsOr(Array|StringArray|Bool)$/.test(name) && isObject(value)) {
      const schema = withField("Schema", {
        form: "pointer",
        of: { ...type, name: "JSONSchemaProps" },
      });
      return prefix() + (name.endsWith("Bool") ? `{Allows: true, ${schema.slice(1)}` : schema);
    }
    throw new NoLiteral();
  }

  private composite(type: GoType, entries: Entry[], spot: Spot, isItem: boolean): string {
    const { indent, comments } = spot;
    const prefix = spot.isItem ? "" : this.spell(type);
    const inside = new Map(comments?.inside);
    const pairs = entries.map(({ key, label, type, value }) => {
      const own = Array.isArray(key) ? taken(inside, key) : inside.get(key);
      const column = 4 * (indent.length + 1) + label.length + 2;
      const code = this.literal(type, value, {
        indent: `${indent}\t`,
        column,
        comments: own,
        isItem,
      });
      // gofmt has columns for comments at the ends of lines too, so all go above their lines.
      const within = this.hasWritten(own) ? "" : commentsLeftOut(own);
      const above = [own?.above, own?.beside, within].filter(Boolean).join("\n");
      if (own && !Array.isArray(key)) inside.set(key, { above, below: own.below });
      else if (above) inside.set(String(key), { above });
      return { key: String(key), label, code, above, below: own?.below };
    });
    this.written.add(comments);
    const place = { indent, room: this.width - spot.column - prefix.length, comments: { inside } };
    const write = (codes: string[]) => {
      const members = pairs.map(({ key }, index): [string, string] => [key, codes[index] ?? ""]);
      return prefix + bracketed(["{", "}"], members, SYNTAX, place);
    };
    const short = write(pairs.map(({ label, code }) => (label ? `${label}: ${code}` : code)));
    const followsComment = (index: number) => !!(pairs[index]?.above || pairs[index - 1]?.below);
    if (!short.includes("\n")) return short;
    return write(
      aligned(pairs.map((pair, at) => ({ ...pair, followsComment: followsComment(at) }))),
    );
  }

  private packageOf({ module }: NamedType): IndexedPackage | undefined {
    return module === undefined ? undefined : this.packages.get(module);
  }

  private structOf(type: GoType): GoStruct | undefined {
    return type.form === "named" ? this.packageOf(type)?.structs.get(type.name) : undefined;
  }

  private definitionOf(type: NamedType): Member[] | GoType | undefined {
    return type.library ? this.library.definition(type) : this.structOf(type)?.fields;
  }

  private spell(type: GoType): string {
    return spellType(type, ({ name, module, library }) => {
      if (library) return `${this.imports.use(library, this.library.alias(library))}.${name}`;
      if (!module) return name;
      return `${this.imports.use(`${this.modulePath}/${packageFolder(module)}`, importAlias(module))}.${name}`;
    });
  }
}

/** Moves some keys' comments out of a map, to the embedded struct that holds those keys. */
function taken(from: Map<string, Comments>, keys: string[]): Comments {
  const inside = new Map([...from].filter(([key]) => keys.includes(key)));
  for (const key of keys) from.delete(key);
  return { inside };
}
