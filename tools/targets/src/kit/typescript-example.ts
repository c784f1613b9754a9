import type { Json } from "@kindsmith/core/model/api";
import { NameScope } from "@kindsmith/core/model/names/name-scope";
import { typeOf } from "@kindsmith/core/model/query";
import { dataLiteral, type ExampleObject, variableNames } from "./example.js";
import { Imports } from "./imports.js";
import { propertyKey, stringLiteral, valueLiteral } from "./typescript.js";

const RESERVED = `arguments await break case catch class const continue debugger default delete do
  else enum eval export exports extends false finally for function if implements import in instanceof
  interface let new null package private protected public require return static super switch this
  throw true try typeof undefined var void while with yield`.split(/\s+/);

const SYNTAX = { indent: "  ", padding: " ", hugs: true, key: propertyKey };

/** A TypeScript program that calls a constructor from the module of each object's kind. */
export function constructorCalls(
  objects: ExampleObject[],
  width: number,
  callOf: (object: ExampleObject) => { className: string; args: Json[] },
): string {
  const imports = new Imports(new NameScope([], (name, attempt) => `${name}${attempt + 1}`));
  const variables = variableNames(objects, RESERVED);
  const statements = objects.map((object, index) => {
    const { name, edition, kind } = object;
    const from = [name, edition.prefix, typeOf(edition.api, kind.type).module].filter(Boolean);
    const { className, args } = callOf(object);
    const scalar = (value: Json) =>
      typeof value === "bigint"
        ? `${imports.use(name, "exactInteger")}(${valueLiteral(value)})`
        : valueLiteral(value);
    const list = args.map((each) => dataLiteral(each, { ...SYNTAX, scalar }, width)).join(", ");
    return `const ${variables[index]} = new ${imports.use(from.join("/"), className)}(${list});`;
  });
  const lines = imports.list().map(({ from, names }) => {
    const list = names.map(({ name, local }) => (name === local ? name : `${name} as ${local}`));
    return `import { ${list.join(", ")} } from ${stringLiteral(from)};`;
  });
  return [lines.join("\n"), ...statements].join("\n\n");
}
