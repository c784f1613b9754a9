import {
  type Api,
  apiVersionOf,
  commentsLeftOut,
  type ExampleObject,
  type ExampleWriter,
  variableNames,
} from "../kit/index.js";
import { libraryKind } from "./api-types.js";
import { ExampleImports, FROM_JSON } from "./example-imports.js";
import { LiteralWriter } from "./example-literals.js";
import { builtIn, META, type NamedType } from "./go-types.js";
import { type GoPackage, layOut } from "./layout.js";
import { exportedName, goModulePath, KEYWORDS } from "./names.js";
import { declarationComment } from "./text.js";

/** The names that a literal may use, and that a variable would hide. */
const NEEDED = `any bool byte error false float64 int32 int64 nil panic string true
  intstr json ptr resource runtime strings time types unstructured ${FROM_JSON}`.split(/\s+/);

/** For a built-in kind that is newer or older than the k8s.io/api whose types we know. */
const UNSTRUCTURED = { ...builtIn("Unstructured"), library: `${META}/unstructured` };

const layouts = new WeakMap<Api, GoPackage[]>();

/** Declarations for the top level of a file. An embedded minor's types are those of k8s.io/api. */
export const example: ExampleWriter = (objects, width, isFile) => {
  if (!objects.every(rootOf)) return undefined;
  const exported = (name: string) => exportedName(upperCaseKind(name, objects));
  const variables = variableNames(objects, [...KEYWORDS, ...NEEDED], isFile ? exported : undefined);
  const imports = new ExampleImports(variables);
  const declarations = objects.flatMap((object, index) => {
    const { edition, manifest, comments } = object;
    const modulePath = edition.prefix ? "" : goModulePath(object);
    const writer = new LiteralWriter(packagesOf(object), modulePath, imports, width);
    const type = { form: "pointer", of: rootOf(object) as NamedType } as const;
    const literal = writer.literal(type, manifest, { indent: "", column: width, comments });
    const inside = writer.hasWritten(comments) ? "" : commentsLeftOut(comments);
    const comment = (...texts: (string | undefined)[]) =>
      declarationComment({ description: texts.filter(Boolean).join("\n") });
    const above = comment(comments?.above, comments?.beside, inside);
    return [`${above}var ${variables[index]} = ${literal}`, comment(comments?.below).trimEnd()];
  });
  const helper = imports.helper();
  const parts = [isFile && "package manifests", imports.block(), ...declarations, helper];
  return { label: "Go", language: "go", code: parts.filter(Boolean).join("\n\n") };
};

/** `httpRoute` is exported as `HTTPRoute`. */
function upperCaseKind(name: string, objects: ExampleObject[]): string {
  const isName = ({ kind }: ExampleObject) => kind.kind.toLowerCase() === name.toLowerCase();
  return objects.find(isName)?.kind.kind ?? name;
}

function packagesOf({ edition: { api, prefix } }: ExampleObject): GoPackage[] {
  if (prefix) return [];
  if (!layouts.has(api)) layouts.set(api, layOut(api));
  return layouts.get(api) as GoPackage[];
}

function rootOf(object: ExampleObject): NamedType | undefined {
  const { edition, kind } = object;
  if (edition.prefix) return libraryKind(apiVersionOf(kind), kind.kind) ?? UNSTRUCTURED;
  const module = edition.api.types[kind.type]?.module;
  const structs = packagesOf(object).find((each) => each.module === module)?.structs;
  const struct = structs?.find(({ type }) => type.id === kind.type);
  return struct && { form: "named", name: struct.name, module };
}
