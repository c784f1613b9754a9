import {
  apiVersionOf,
  commentsLeftOut,
  type Example,
  type ExampleObject,
  type ExampleWriter,
  variableNames,
} from "../kit/index.js";
import { Library } from "./api-types.js";
import { ExampleImports, FROM_JSON } from "./example-imports.js";
import { LiteralWriter, NoField } from "./example-literals.js";
import { packagesOf } from "./example-packages.js";
import { builtIn, META, type NamedType } from "./go-types.js";
import { exportedName, goModulePath, KEYWORDS } from "./names.js";
import { declarationComment } from "./text.js";

/** The names that a literal may use, and that a variable would hide. */
const NEEDED = `any bool byte error false float64 int32 int64 nil panic string true
  intstr json ptr resource runtime strings time types unstructured ${FROM_JSON}`.split(/\s+/);

/** For a built-in kind that is no object, such as `Status`. */
const UNSTRUCTURED = { ...builtIn("Unstructured"), library: `${META}/unstructured` };

/** Declarations for the top level of a file. An embedded minor's types are those of k8s.io/api. */
export const example: ExampleWriter = (objects, width, isFile) => {
  const written = objects.every(rootOf) ? attempt(objects, width, isFile) : undefined;
  return written instanceof NoField ? undefined : written;
};

export function whyNoExample(object: ExampleObject): string | undefined {
  const written = rootOf(object) && attempt([object], 0);
  return written instanceof NoField ? written.message : undefined;
}

function attempt(...given: Parameters<ExampleWriter>): Example | NoField {
  try {
    return write(...given);
  } catch (error) {
    if (error instanceof NoField) return error;
    throw error;
  }
}

function write(objects: ExampleObject[], width: number, isFile?: boolean): Example {
  const kinds = new Map(objects.map(({ kind: { kind } }) => [kind.toLowerCase(), kind]));
  // `httpRoute` is exported as `HTTPRoute`.
  const exported = (name: string) => exportedName(kinds.get(name.toLowerCase()) ?? name);
  const variables = variableNames(objects, [...KEYWORDS, ...NEEDED], isFile ? exported : undefined);
  const imports = new ExampleImports(variables);
  const declarations = objects.flatMap((object, index) => {
    const { edition, manifest, comments } = object;
    const modulePath = edition.prefix ? "" : goModulePath(object);
    const library = Library.of(edition.prefix);
    const writer = new LiteralWriter(packagesOf(edition), library, modulePath, imports, width);
    const type = { form: "pointer", of: rootOf(object) as NamedType } as const;
    const literal = writer.literal(type, manifest, { indent: "", column: width, comments });
    const inside = writer.hasWritten(comments) ? "" : commentsLeftOut(comments);
    const comment = (...texts: (string | undefined)[]) =>
      declarationComment({ description: texts.filter(Boolean).join("\n") });
    const above = comment(comments?.above, comments?.beside, inside);
    return [`${above}var ${variables[index]} = ${literal}`, comment(comments?.below).trimEnd()];
  });
  const helper = imports.helper();
  const parts = [isFile && packageClause(objects), imports.block(), ...declarations, helper];
  return { label: "Go", language: "go", code: parts.filter(Boolean).join("\n\n") };
}

/** Says which `k8s.io/api` the program is for, since `go mod tidy` would take the newest. */
function packageClause(objects: ExampleObject[]): string {
  const prefix = objects.find(({ edition }) => edition.prefix)?.edition.prefix;
  const version = prefix?.replace("v1.", "v0.");
  return `${version ? `// Package manifests is written for k8s.io/api ${version}.\n` : ""}package manifests`;
}

function rootOf({ edition, kind }: ExampleObject): NamedType | undefined {
  if (edition.prefix) {
    return Library.of(edition.prefix).kind(apiVersionOf(kind), kind.kind) ?? UNSTRUCTURED;
  }
  const module = edition.api.types[kind.type]?.module;
  const name = packagesOf(edition)
    .get(module ?? "")
    ?.kinds.get(kind.type);
  return name === undefined ? undefined : { form: "named", name, module };
}
