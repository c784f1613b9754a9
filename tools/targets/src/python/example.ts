import {
  commented,
  dataLiteral,
  type ExampleWriter,
  Imports,
  isPlainLines,
  type LiteralSyntax,
  lineComment,
  NameScope,
  typeOf,
  variableNames,
} from "../kit/index.js";
import { constantName, modulePaths, packageName } from "./names.js";
import { importLines, KEYWORDS, pythonName, pythonScalar, pythonString } from "./python-file.js";

export const SYNTAX: LiteralSyntax = {
  indent: "    ",
  padding: "",
  key: pythonString,
  scalar: (value) =>
    isPlainLines(value)
      ? `"""\\\n${value.replace(/\\|"(?="|$)/g, "\\$&")}"""`
      : pythonScalar(value),
  // Type checkers would read `# type: ClusterIP` as an annotation, and obey `# pyright: basic`.
  comment: (text) =>
    lineComment(text.replace(/(?<=(?:^|#)\s*)(type|mypy|pyright)(?=:)/gm, '"$1"'), "#"),
};

export const snakeCase = (name: string) => constantName(name).toLowerCase();

export const example: ExampleWriter = (objects, width) => {
  const imports = new Imports(new NameScope());
  const variables = variableNames(objects, KEYWORDS, snakeCase);
  const statements = objects.map((object, index) => {
    const { module, name } = typeOf(object.edition.api, object.kind.type);
    const path = modulePaths(packageName(object), object.edition).get(module) as string;
    const type = imports.use(path.replaceAll("/", "."), pythonName(name));
    const literal = dataLiteral(object.manifest, SYNTAX, width, object.comments);
    return commented(`${variables[index]}: ${type} = ${literal}`, object.comments, SYNTAX.comment);
  });
  const code = [importLines(imports).join("\n"), ...statements].join("\n\n");
  return { label: "Python", language: "python", code };
};
