import { posix } from "node:path";
import { type Graph, type Members, optional, provided, required } from "./graph.js";
import type { PackageFiles } from "./package-files.js";

const STRING = String.raw`"(?:\\.|[^"\\\n])*"`;
const DOCSTRING = new RegExp(String.raw`"""(?:\\[^]|[^\\])*?"""|#.*|(${STRING})`, "g");
const TOKEN = new RegExp(String.raw`${STRING}|[\w.-]+|\S`, "g");
const KEY = new RegExp(String.raw`^ {4}(?:(\w+)|(${STRING})): (.+?),?$`);

interface TypedDict {
  bases: string[];
  annotations: Map<string, string>;
}

interface PythonModule {
  types: Map<string, TypedDict>;
  aliases: Map<string, string>;
  /** The kinds' constants and their classes, each as a text that is compared whole. */
  values: Map<string, string>;
  /** The paths of imported modules, by their names here. */
  modules: Map<string, string>;
  /** What `typing` calls the names that come from it. */
  typing: Map<string, string>;
}

/**
 * Turns the `TypedDict` modules that the Python target writes into shapes, for a package whose
 * sources no config names. With sources, the target declares the same surface itself.
 */
export class PythonShapes {
  private readonly parsed = new Map<string, PythonModule>();

  constructor(
    private readonly graph: Graph,
    private readonly files: PackageFiles,
  ) {}

  exportsOf(path: string): Members {
    const { types, aliases, values } = this.module(path);
    const names = [...types.keys(), ...aliases.keys()].filter((name) => !name.startsWith("_"));
    const members = new Map(names.map((name) => [name, provided(this.named(path, name))]));
    for (const [name, text] of values) members.set(name, provided(this.graph.add(text)));
    return members;
  }

  private named(path: string, written: string): number {
    const { types, aliases, modules, typing } = this.module(path);
    const [owner = "", member] = written.split(".");
    const home = modules.get(owner);
    if (home && member) return this.named(home, member);
    const name = aliases.get(written) ?? written;
    const type = types.get(name);
    if (!type) return this.graph.add(typing.get(name) ?? name);
    return this.graph.defer(type, () => {
      const parts = [...type.bases.flatMap((base) => types.get(base) ?? []), type];
      const members: Members = new Map();
      for (const { bases, annotations } of parts) {
        for (const [key, annotation] of annotations) {
          const tokens = annotation.match(TOKEN) ?? [];
          const isMarked = typing.get(tokens[0] ?? "") === "NotRequired";
          const shape = this.annotation(path, isMarked ? tokens.slice(2, -1) : tokens);
          const isOptional = isMarked || bases.includes("total=False");
          members.set(key, isOptional ? optional(shape) : required(shape));
        }
      }
      return this.graph.add("object", members);
    });
  }

  private annotation(path: string, written: string[]): number {
    const [only = "", other] = written;
    const quoted = only.startsWith('"') && !other;
    const tokens: string[] = quoted ? (JSON.parse(only).match(TOKEN) ?? []) : written;
    const isLiteral = (token: string) => this.module(path).typing.get(token) === "Literal";
    // The values of a Literal have no order.
    const start = tokens.findIndex(isLiteral) + 2;
    if (start > 1) {
      const count = tokens.indexOf("]", start) - start;
      tokens.splice(start, count, ...tokens.slice(start, start + count).sort());
    }
    const parts = tokens.map((token) =>
      /^\w/.test(token) ? this.named(path, token) : this.graph.add(token),
    );
    return this.graph.list("annotation", parts);
  }

  private module(path: string): PythonModule {
    if (!this.parsed.has(path)) {
      this.parsed.set(path, parse(path, this.files.has(path) ? this.files.text(path) : ""));
    }
    return this.parsed.get(path) as PythonModule;
  }
}

function parse(path: string, source: string): PythonModule {
  const module: PythonModule = {
    types: new Map(),
    aliases: new Map(),
    values: new Map(),
    modules: new Map(),
    typing: new Map(),
  };
  let current: TypedDict | undefined;
  for (const line of source.replace(DOCSTRING, "$1").split(/\r?\n/)) {
    const [, plain, quoted, annotation] = KEY.exec(line) ?? [];
    if (annotation) current?.annotations.set(plain ?? (quoted as string).slice(1, -1), annotation);
    if (/^\s|^$/.test(line)) continue;

    current = undefined;
    const [, constant, args] = /^(\w+) = \w+\[.*?\]\((.*)\)$/.exec(line) ?? [];
    if (constant) module.values.set(constant, `kind(${args})`);
    const [, generic] = /^class (\w+)\(.*Generic\[/.exec(line) ?? [];
    if (generic) module.values.set(generic, "class");
    if (constant || generic) continue;

    const [, name, bases = ""] =
      /^class (\w+)\((.*)\):/.exec(line) ?? /^(\w+) = \w+\(/.exec(line) ?? [];
    if (name) {
      current = { bases: bases.split(", "), annotations: new Map() };
      module.types.set(name, current);
    }
    const [, alias, original] = /^(\w+) = (\w+)$/.exec(line) ?? [];
    if (alias && original) module.aliases.set(alias, original);
    const [, dots, from = "", names] = /^from (\.*)([\w.]*) import (.+)/.exec(line) ?? [];
    for (const imported of names?.split(", ") ?? []) {
      const [own = "", local = own] = imported.split(" as ");
      const steps = [...(dots ?? "")].map(() => "..");
      if (dots)
        module.modules.set(local, posix.join(path, ...steps, ...from.split("."), `${own}.py`));
      else module.typing.set(local, own);
    }
  }
  return module;
}
