import {
  type Api,
  bracketed,
  type Comments,
  commented,
  dataLiteral,
  type ExampleObject,
  type ExampleWriter,
  Imports,
  type Json,
  NameScope,
  type Shape,
  shapeOfMember,
  type TypeDef,
  typeOf,
  variableNames,
} from "../kit/index.js";
import { SYNTAX, snakeCase } from "../python/example.js";
import { modulePaths } from "../python/names.js";
import { importLines, KEYWORDS, pythonName, pythonString } from "../python/python-file.js";
import { dottedName } from "../python/surface.js";
import { fieldNames, modelsPackageName } from "./names.js";

export const example: ExampleWriter = (objects, width) => {
  const imports = new Imports(new NameScope([], (name, attempt) => `${name}${attempt + 1}`));
  const variables = variableNames(objects, KEYWORDS, snakeCase);
  const statements = objects.map((object, index) => {
    const call = new Calls(object, imports, width).write();
    return commented(`${variables[index]} = ${call}`, object.comments, SYNTAX.comment);
  });
  const lines = importLines(imports).map((line) =>
    line.length <= width
      ? line
      : line.replace(
          /(?<= import ).*/,
          (names) => `(\n    ${names.replaceAll(", ", ",\n    ")},\n)`,
        ),
  );
  const code = [lines.join("\n"), ...statements].join("\n\n");
  return { label: "pydantic", language: "python", code };
};

/** Where a value starts, and the comments inside it. */
interface Place {
  indent: string;
  column: number;
  comments: Comments | undefined;
}

type Members = Record<string, Json>;

/** Writes an object as nested calls of its models. */
class Calls {
  private readonly api: Api;
  private readonly paths: Map<string, string>;

  constructor(
    private readonly object: ExampleObject,
    private readonly imports: Imports,
    private readonly width: number,
  ) {
    this.api = object.edition.api;
    this.paths = modulePaths(modelsPackageName(object), object.edition);
  }

  write(): string {
    const { kind, manifest, comments } = this.object;
    const { apiVersion: _, kind: __, ...members } = manifest;
    const place = { indent: "", column: this.width, comments };
    return this.model(typeOf(this.api, kind.type), members, place);
  }

  private value(shape: Shape | undefined, value: Json, place: Place): string {
    const { api } = this;
    if (!shape || typeof value !== "object" || value === null) return this.data(value, place);
    if (shape.type === "ref") return this.model(typeOf(api, shape.id), value as Members, place);
    const isList = Array.isArray(value);
    return this.list(isList ? ["[", "]"] : ["{", "}"], value as Members, place, (key) => ({
      label: isList ? "" : `${pythonString(key)}: `,
      shape: shapeOfMember(api, shape, key),
    }));
  }

  private model(type: TypeDef, members: Members, place: Place): string {
    const name = this.imports.use(dottedName(this.paths, type.module), pythonName(type.name));
    const attributes = new Map(
      [...fieldNames(type)].map(([field, name]) => [field.name, { name, field }]),
    );
    const callOf = (method: string) => {
      const column = place.column + name.length + method.length + 3;
      return `${name}.${method}(${this.data(members, { ...place, column })})`;
    };
    // The server does not check the status of a new object, so a valid manifest may have any.
    const { kind, manifest } = this.object;
    if (members === manifest.status && kind.resource?.subresources.includes("status")) {
      return callOf("read");
    }
    // Type checkers refuse a keyword that a constructor does not declare.
    if (Object.keys(members).some((key) => !attributes.has(key))) return callOf("model_validate");
    return this.list([`${name}(`, ")"], members, place, (key) => ({
      label: `${attributes.get(key)?.name}=`,
      shape: attributes.get(key)?.field.shape,
    }));
  }

  private list(
    brackets: [string, string],
    value: Members,
    { indent, column, comments }: Place,
    describe: (key: string) => { label: string; shape: Shape | undefined },
  ): string {
    const inner = indent + SYNTAX.indent;
    const members = Object.entries(value).map(([key, member]): [string, string] => {
      const { label, shape } = describe(key);
      const column = inner.length + label.length;
      const place = { indent: inner, column, comments: comments?.inside?.get(key) };
      return [key, label + this.value(shape, member, place)];
    });
    return bracketed(brackets, members, SYNTAX, { indent, room: this.width - column, comments });
  }

  private data(value: Json, place: Place): string {
    return dataLiteral(value, SYNTAX, this.width, place.comments, place);
  }
}
