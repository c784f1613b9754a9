import {
  bracketed,
  type Comments,
  commentsLeftOut,
  groupBy,
  type Json,
  type LiteralSyntax,
} from "../kit/index.js";
import { libraryAlias, libraryDefinition, type Member } from "./api-types.js";
import type { ExampleImports } from "./example-imports.js";
import {
  aligned,
  isCanonicalQuantity,
  jsonLiteral,
  textLiteral,
  textOfBase64,
} from "./example-text.js";
import { type GoType, type NamedType, spellType } from "./go-types.js";
import type { GoPackage, GoStruct } from "./layout.js";
import { importAlias, packageFolder } from "./names.js";
import { comment, goString } from "./text.js";

/** Thrown for a value that no literal gives exactly, such as a time with an offset. */
class NoLiteral extends Error {}

const SYNTAX: LiteralSyntax = { indent: "\t", padding: "", key: goString, scalar: String, comment };

const fitsInt32 = (value: Json) => value === (Number(value) | 0);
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

  /** @param packages the generated ones, of which a built-in kind has none */
  constructor(
    private readonly packages: GoPackage[],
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
    // Only a generated struct can remember how its fields were written.
    const named = type.form === "pointer" ? type.of : type;
    if (this.packages.length > 0 && !this.structOf(named)) return this.exact(type, value, spot);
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
    if (type.form === "pointer")
      return value === null && spot.isItem ? "nil" : this.pointer(type.of, value, spot);
    if (typeof value === "string") {
      const text = textOfBase64(value);
      if (text === undefined) throw new NoLiteral();
      return `[]byte(${textLiteral(text)})`;
    }
    if (typeof value !== "object" || value === null) throw new NoLiteral();
    const entries = Object.entries(value).map(([key, item]) => {
      return { key, label: type.form === "map" ? goString(key) : "", type: type.of, value: item };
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
    if (definition) return this.exact(definition, value, spot, type);
    if (type.library) return this.readByItself(type, value, spot);
    if (typeof value === "object") throw new NoLiteral();
    const constant = this.structsIn(type.module)
      .flatMap(({ enums }) => enums)
      .find(({ name }) => name === type.name)
      ?.constants.find((each) => each.value === value);
    if (constant) return this.spell({ ...type, name: constant.name });
    if (type.name === "int32" && !fitsInt32(value)) throw new NoLiteral();
    if (type.name === "float64" && typeof value === "bigint") throw new NoLiteral();
    return typeof value === "string" ? textLiteral(value) : String(value);
  }

  private struct(type: NamedType, fields: Member[], value: Json, spot: Spot): string {
    if (!isObject(value)) throw new NoLiteral();
    const unknown = fields.find(({ name }) => name === "UnknownFields");
    const byField = groupBy(Object.keys(value), (key) => this.fieldFor(fields, key) ?? unknown);
    const entries = [...byField].map(([field, keys]): Entry => {
      if (!field) throw new NoLiteral();
      const entry = { label: field.name, type: field.type };
      const members = keys.map((key): [string, Json] => [key, value[key] as Json]);
      if (field.json === undefined) {
        return { ...entry, key: keys, value: Object.fromEntries(members) };
      }
      if (value[field.json] === null) throw new NoLiteral();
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
    if (/^(RawExtension|JSON|FieldsV1)$/.test(name)) {
      return `${prefix()}{Raw: []byte(${jsonLiteral(value, spot.indent)})}`;
    }
    if (name === "Quantity" && (this.packages.length === 0 || isCanonicalQuantity(value))) {
      return `${beside("MustParse")}(${goString(String(value).trim())})`;
    }
    if (name === "IntOrString") {
      if (typeof value === "string") return `${beside("FromString")}(${goString(value)})`;
      if (fitsInt32(value)) return `${beside("FromInt32")}(${value})`;
    }
    if (name === "Time" && /^[1-9]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(String(value))) {
      const parts = String(value).match(/\d+/g)?.map(Number).join(", ");
      return `${beside("Date")}(${parts}, 0, ${this.imports.use("time")}.UTC)`;
    }
    if (/^JSONSchemaPropsOr(Array|Bool)$/.test(name) && isObject(value)) {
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

  private structsIn(module: string | undefined): GoStruct[] {
    return this.packages.find((each) => each.module === module)?.structs ?? [];
  }

  private structOf(type: GoType): GoStruct | undefined {
    if (type.form !== "named") return undefined;
    return this.structsIn(type.module).find(({ name }) => name === type.name);
  }

  private definitionOf(type: NamedType): Member[] | GoType | undefined {
    return type.library ? libraryDefinition(type) : this.structOf(type)?.fields;
  }

  private spell(type: GoType): string {
    return spellType(type, ({ name, module, library }) => {
      if (library) return `${this.imports.use(library, libraryAlias(library))}.${name}`;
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
