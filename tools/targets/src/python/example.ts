import {
  dataLiteral,
  type ExampleWriter,
  Imports,
  NameScope,
  typeOf,
  variableNames,
} from "../kit/index.js";
import { constantName, modulePaths, packageName } from "./names.js";
import { importLines, KEYWORDS, pythonName, pythonScalar, pythonString } from "./python-file.js";

const SYNTAX = { indent: "    ", padding: "", key: pythonString, scalar: pythonScalar };

export const example: ExampleWriter = (objects, width) => {
  const imports = new Imports(new NameScope());
  const variables = variableNames(objects, KEYWORDS);
  const statements = objects.map((object, index) => {
    const { module, name } = typeOf(object.edition.api, object.kind.type);
    const path = modulePaths(packageName(object), object.edition).get(module) as string;
    const type = imports.use(path.replaceAll("/", "."), pythonName(name));
    const variable = constantName(variables[index] as string).toLowerCase();
    return `${variable}: ${type} = ${dataLiteral(object.manifest, SYNTAX, width)}`;
  });
  const code = [importLines(imports).join("\n"), ...statements].join("\n\n");
  return { label: "Python", language: "python", code };
};
