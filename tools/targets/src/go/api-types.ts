// The types of k8s.io/api and its siblings. `npm run specs` writes the table, which has for each
// minor what changed since the one before. scripts/api-from-go/spelling.go tells its form.
import table from "./api-types.json" with { type: "json" };
import { builtIn, type GoType, type NamedType } from "./go-types.js";

interface LibraryPackage {
  path: string;
  apiVersion?: string;
  types: Record<string, string>;
}

/** By minor, oldest first, and then by the name under which programs import the package. */
const CHANGES: Record<string, Record<string, LibraryPackage>> = table;

/** A struct's field. One without `json` is embedded, and its keys are the struct's own. */
export interface Member {
  name: string;
  json?: string | undefined;
  type: GoType;
  /** Known only for a generated struct. */
  required?: boolean;
}

/** Kubernetes' own Go modules, as one minor has them. */
export class Library {
  private static readonly known = new Map<string, Library>();
  private readonly packages = new Map<string, LibraryPackage>();
  private readonly aliases = new Map<string | undefined, string>();
  private readonly definitions = new Map<string, Member[] | GoType | undefined>();

  /** @param prefix an edition's, such as `v1.34`. Any other stands for the newest minor. */
  static of(prefix: string): Library {
    if (!Library.known.has(prefix)) Library.known.set(prefix, new Library(prefix));
    return Library.known.get(prefix) as Library;
  }

  private constructor(prefix: string) {
    for (const [minor, changes] of Object.entries(CHANGES)) {
      for (const [alias, change] of Object.entries(changes)) {
        const types = { ...this.packages.get(alias)?.types, ...change.types };
        this.packages.set(alias, { ...change, types });
        this.aliases.set(change.path, alias);
      }
      if (prefix === `v${minor}`) break;
    }
  }

  /** The name under which programs import a package, such as `appsv1`. */
  alias(path: string): string | undefined {
    return this.aliases.get(path);
  }

  kind(apiVersion: string, name: string): NamedType | undefined {
    const home = [...this.packages.values()].find((each) => each.apiVersion === apiVersion);
    return home?.types[name] ? { ...builtIn(name), library: home.path } : undefined;
  }

  /** A struct's fields, or the type that another is defined as. One that reads its own JSON has neither. */
  definition(type: NamedType): Member[] | GoType | undefined {
    const key = `${type.library} ${type.name}`;
    if (!this.definitions.has(key)) this.definitions.set(key, this.define(type));
    return this.definitions.get(key);
  }

  /** The name of the constant that a type has for a value, such as `ProtocolTCP`. */
  constant(type: NamedType, value: string): string | undefined {
    const nameIn = (word: string) => word.slice(0, word.indexOf("="));
    const constants = this.wordsOf(type)?.slice(1) ?? [];
    const found = constants.find((word) => word === `${nameIn(word)}=${value}`);
    return found && nameIn(found);
  }

  private wordsOf({ library, name }: NamedType): string[] | undefined {
    const text = this.packages.get(this.aliases.get(library) ?? "")?.types[name];
    return text?.split(" ").filter(Boolean);
  }

  private define(type: NamedType): Member[] | GoType | undefined {
    const words = this.wordsOf(type);
    if (words?.[0]?.startsWith("=")) {
      const base = this.parse(words[0].slice(1), type);
      return (base.form === "named" && this.definition(base)) || base;
    }
    return words?.map((field) => {
      const [json = "", text = "", name] = field.split(":");
      const usual = json.charAt(0).toUpperCase() + json.slice(1);
      return { name: name ?? usual, json: json || undefined, type: this.parse(text, type) };
    });
  }

  private parse(text: string, owner: NamedType): GoType {
    const [, prefix, key, rest = ""] = /^(\*|\[\]|map\[(.*?)\])?(.*)/.exec(text) ?? [];
    if (key) return { form: "map", of: this.parse(rest, owner), key: this.parse(key, owner) };
    if (prefix) return { form: prefix === "*" ? "pointer" : "slice", of: this.parse(rest, owner) };
    if (/^[a-z]\w*$/.test(text)) return builtIn(text);
    const [name = "", from] = text.split(".").reverse();
    return { ...builtIn(name), library: from ? this.packages.get(from)?.path : owner.library };
  }
}
