import type { Json } from "@kindsmith/core/model/api";
import { NameScope } from "@kindsmith/core/model/names/name-scope";
import { typeOf } from "@kindsmith/core/model/query";
import { type ExampleObject, variableNames } from "./example.js";
import { Imports } from "./imports.js";
import { commented, dataLiteral, isPlainLines } from "./literals.js";
import { lineComment } from "./text.js";
import { propertyKey, stringLiteral, valueLiteral } from "./typescript.js";

const RESERVED = `arguments await break case catch class const continue debugger default delete do
  else enum eval export exports extends false finally for function if implements import in instanceof
  interface let new null package private protected public require return static super switch this
  throw true try typeof undefined var void while with yield`.split(/\s+/);

/** The compiler obeys a comment such as `@ts-ignore`, and a bundler one such as `@__PURE__`. */
const comment = (text: string) => lineComment(text.replace(/@(?=ts-|jsx|__)/g, "\\@"), "//");

const SYNTAX = { indent: "  ", padding: " ", hugs: true, key: propertyKey, comment };

const templateLiteral = (text: string) => `\`${text.replace(/[\\`]|\$(?=\{)/g, "\\$&")}\``;

/**
 * A TypeScript program that calls a constructor from the module of each object's kind.
 *
 * @param callOf the last of its `args` gets the object's comments, and `options` is code that follows
 */
export function constructorCalls(
  objects: ExampleObject[],
  width: number,
  callOf: (
    object: ExampleObject,
    variableOf: (other: ExampleObject) => string,
  ) => { className: string; args: Json[]; options?: string | undefined },
  exported = false,
): string {
  const imports = new Imports(new NameScope([], (name, attempt) => `${name}${attempt + 1}`));
  const variables = variableNames(objects, [...RESERVED, "exactInteger"]);
  const byObject = new Map(objects.map((object, index) => [object, variables[index]]));
  const statements = objects.map((object, index) => {
    const { name, edition, kind, comments } = object;
    const from = [name, edition.prefix, typeOf(edition.api, kind.type).module].filter(Boolean);
    const { className, args, options } = callOf(object, (other) => byObject.get(other) as string);
    const scalar = (value: Json) => {
      if (typeof value !== "bigint") {
        return isPlainLines(value) ? templateLiteral(value) : valueLiteral(value);
      }
      return `${imports.use(name, "exactInteger")}(${valueLiteral(value)})`;
    };
    const list = args.map((each, at) =>
      dataLiteral(each, { ...SYNTAX, scalar }, width, at === args.length - 1 ? comments : {}),
    );
    if (options) list.push(options);
    const call = `new ${imports.use(from.join("/"), className)}(${list.join(", ")})`;
    const statement = `${exported ? "export " : ""}const ${variables[index]} = ${call};`;
    return commented(statement, comments, comment);
  });
  const lines = imports.list().map(({ from, names }) => {
    const list = names.map(({ name, local }) => (name === local ? name : `${name} as ${local}`));
    return `import { ${list.join(", ")} } from ${stringLiteral(from)};`;
  });
  return [lines.join("\n"), ...statements].join("\n\n");
}
