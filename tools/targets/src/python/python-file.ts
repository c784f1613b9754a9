import {
  type Field,
  GENERATED_NOTICE,
  Imports,
  type Json,
  NameScope,
  type OutputFile,
  plainText,
  relativeSteps,
  stringifyJson,
  stringLiteral,
  type TypeDef,
} from "../kit/index.js";

export const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(
    /\s+/,
  ),
);

/** Whether the text can stand as a name as it is. Python rewrites `__names` inside a class. */
export function isPythonName(text: string): boolean {
  return /^(?!__)[A-Za-z_]\w*$/.test(text) && !KEYWORDS.has(text);
}

/** The nearest legal name: `v1-2` gives `v1_2`, `3d` gives `_3d` and `None` gives `None_`. */
export function pythonName(text: string): string {
  const name = text.replace(/\W/g, "_").replace(/^(?=\d)/, "_");
  return KEYWORDS.has(name) ? `${name}_` : name;
}

/** Every JSON escape means the same in Python. */
export function pythonString(text: string): string {
  return stringLiteral(text);
}

export function pythonScalar(value: Exclude<Json, object>): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  return typeof value === "string" ? pythonString(value) : String(value);
}

export function importLines(imports: Imports): string[] {
  return imports.list().map(({ from, names }) => {
    const list = names.map(({ name, local }) => (name === local ? name : `${name} as ${local}`));
    return `from ${from} import ${list.sort().join(", ")}`;
  });
}

/** A docstring of the given paragraphs, or nothing when there is nothing to say. */
export function docstring(paragraphs: (string | undefined | false)[]): string {
  const text = plainText(paragraphs.filter(Boolean).join("\n\n"))
    .replaceAll("\\", "\\\\")
    .replace(/"(?="|$)/g, '\\"');
  if (!text) return "";
  return text.includes("\n") ? `"""${text}\n"""` : `"""${text}"""`;
}

/** The paragraphs of a docstring. */
export function documentation(subject: TypeDef | Field): string[] {
  const { description, deprecated } = subject;
  const fallback = "shape" in subject ? subject.shape.default : undefined;
  return [
    description,
    fallback !== undefined && `Default: ${stringifyJson(fallback)}`,
    deprecated && !/deprecated/i.test(description ?? "") && `Deprecated: ${deprecated}`,
  ].filter((paragraph): paragraph is string => !!paragraph);
}

/** A Python module under construction. It works out the imports, and renames those that clash. */
export class PythonFile {
  private readonly names: NameScope;
  private readonly imports: Imports;
  private readonly body: string[] = [];

  /**
   * @param path without an extension
   * @param declared every name that the module declares
   */
  constructor(
    readonly path: string,
    declared: Iterable<string> = [],
  ) {
    this.names = new NameScope(declared);
    this.imports = new Imports(this.names);
  }

  /** The name of a member of another package. */
  use(from: string, name: string): string {
    return this.imports.use(from, name);
  }

  /** The name of a member of the `typing` module. */
  typing(name: string): string {
    return this.use("typing", name);
  }

  /** The name of another module of the same package, given by its path. */
  module(path: string): string {
    const wanted = `_${path.split("/").slice(-2).join("_")}`.replace(/^_+/, "_");
    const slash = path.lastIndexOf("/");
    return this.imports.use(this.relative(path.slice(0, slash)), path.slice(slash + 1), wanted);
  }

  /** The name of a member of a folder's `__init__` module. */
  member(folder: string, name: string): string {
    return this.imports.use(this.relative(folder), name, `_${name}`);
  }

  private relative(folder: string): string {
    const steps = relativeSteps(this.path, folder);
    const up = steps.filter((step) => step === "..").length;
    return ".".repeat(up + 1) + steps.slice(up).join(".");
  }

  /** Reserves a name that nothing else in the module has. */
  unique(wanted: string): string {
    return this.names.claim(wanted);
  }

  /** Adds a statement at the top level. */
  add(text: string): void {
    this.body.push(text);
  }

  render(): OutputFile {
    // In reverse order, the standard library comes before the relative imports.
    const imports = importLines(this.imports).toReversed();
    const head = [`# ${GENERATED_NOTICE}`, ...imports].join("\n");
    return { path: `${this.path}.py`, content: `${[head, ...this.body].join("\n\n\n")}\n` };
  }
}
