import { NameScope } from "@kindsmith/core/model/names/name-scope";
import { GENERATED_NOTICE, type OutputFile } from "@kindsmith/core/output/output-file";
import { Imports, relativeSteps, sorted } from "./imports.js";
import { stringLiteral } from "./typescript.js";

/** `.d.ts` describes the CommonJS `.js`; `.d.mts` describes the ES module `.mjs`. */
export type ModuleFormat = "d.ts" | "js" | "d.mts" | "mjs";

/** A module of the same package, by its path without an extension, or another package's. */
export type ModuleRef = { file: string } | { package: string };

/**
 * A JavaScript or declaration file under construction. Emitters ask it for the expression that
 * names a symbol; it works out the imports, and renames those that clash.
 */
export class ModuleFile {
  private readonly names: NameScope;
  private readonly imports: Imports;
  private readonly namespaces = new Map<string, string>();
  private readonly specifiers = new Map<string, string>();
  private readonly body: string[] = [];

  /**
   * @param path without an extension
   * @param declared every name that the file declares at its top level
   */
  constructor(
    readonly path: string,
    readonly format: ModuleFormat,
    declared: Iterable<string> = [],
  ) {
    this.names = new NameScope(declared, (name, attempt) => `${name}$${attempt}`);
    this.imports = new Imports(this.names);
  }

  /** The expression for a module's export. */
  symbol(from: ModuleRef, name: string): string {
    if ("file" in from && from.file === this.path) return name;
    // Reading the member at each use keeps circular requires working.
    if (this.format === "js") return `${this.namespace(from)}.${name}`;
    return this.imports.use(this.specifier(from), name);
  }

  /** The name of a whole module, imported as a namespace. */
  namespace(from: ModuleRef, wanted = "_"): string {
    const specifier = this.specifier(from);
    if (!this.namespaces.has(specifier)) this.namespaces.set(specifier, this.names.claim(wanted));
    return this.namespaces.get(specifier) as string;
  }

  /** The expression for a global, even where the file declares the same name. */
  global(name: string): string {
    return this.names.has(name) ? `globalThis.${name}` : name;
  }

  /** Adds text at the top level. */
  add(text: string): void {
    this.body.push(text);
  }

  /** Declares and exports a constant, in a JavaScript file. */
  exportConst(name: string, expression: string): void {
    const prefix = this.format === "js" ? `const ${name} = exports.` : "export const ";
    this.add(`${prefix}${name} = ${expression};`);
  }

  /** Exports one of the file's own names under another. */
  exportAlias(name: string, alias: string): void {
    const commonJs = this.format === "js";
    this.add(commonJs ? `exports.${alias} = ${name};` : `export { ${name} as ${alias} };`);
  }

  /** Exports another module's names, each as it is or as `[name, alias]`. */
  reexport(from: ModuleRef, names: (string | [string, string])[]): void {
    const pairs = names.map((name) => (typeof name === "string" ? [name, name] : name));
    if (this.format === "js") {
      const source = this.namespace(from);
      for (const [name, alias] of pairs) this.add(`exports.${alias} = ${source}.${name};`);
    } else {
      const list = pairs.map(([name, alias]) => (name === alias ? name : `${name} as ${alias}`));
      this.add(`export ${braced(list)} from ${stringLiteral(this.specifier(from))};`);
    }
  }

  /** Exports all of another module, flat or under one name. */
  reexportAll(from: ModuleRef, as?: string): void {
    if (this.format !== "js") {
      this.add(`export *${as ? ` as ${as}` : ""} from ${stringLiteral(this.specifier(from))};`);
    } else {
      const source = this.namespace(from);
      this.add(as ? `exports.${as} = ${source};` : `Object.assign(exports, ${source});`);
    }
  }

  /** How this file spells a module in an import. */
  private specifier(from: ModuleRef): string {
    if ("package" in from) return from.package;
    let specifier = this.specifiers.get(from.file);
    if (!specifier) {
      const file = `${from.file}.${this.format === "mjs" ? "mjs" : "js"}`;
      const path = relativeSteps(this.path, file).join("/");
      specifier = path.startsWith("../") ? path : `./${path}`;
      this.specifiers.set(from.file, specifier);
    }
    return specifier;
  }

  render(): OutputFile {
    const declaration = this.format.startsWith("d.");
    const keyword = declaration ? "import type" : "import";
    const lines = [`// ${GENERATED_NOTICE}`];
    if (this.format === "js") {
      lines.push('"use strict";', 'Object.defineProperty(exports, "__esModule", { value: true });');
    }
    for (const [specifier, local] of sorted(this.namespaces)) {
      const from = stringLiteral(specifier);
      lines.push(
        this.format === "js"
          ? `const ${local} = require(${from});`
          : `${keyword} * as ${local} from ${from};`,
      );
    }
    for (const { from, names } of this.imports.list()) {
      const list = names.map(({ name, local }) => (name === local ? name : `${name} as ${local}`));
      lines.push(`${keyword} ${braced(list)} from ${stringLiteral(from)};`);
    }
    if (this.body.length === 0 && this.format !== "js") lines.push("export {};");
    return {
      path: `${this.path}.${this.format}`,
      content: lines.concat(this.body, "").join("\n"),
    };
  }
}

/** A long list gets a line for each name, so that a change to it can be reviewed. */
function braced(names: unknown[]): string {
  return names.length > 40 ? `{\n  ${names.join(",\n  ")},\n}` : `{ ${names.join(", ")} }`;
}

/** The ES module declarations of a module: the CommonJS ones again, so that they stand once. */
export function esmDeclarations(path: string): OutputFile {
  const file = new ModuleFile(path, "d.mts");
  file.reexportAll({ file: path });
  return file.render();
}
