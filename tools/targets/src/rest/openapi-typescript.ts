import type { GlobalContext, OpenAPI3, SchemaObject } from "openapi-typescript";
import { type Doc, plainText, stringifyJson } from "../kit/index.js";

const EXPRESSION = "x-typescript";

/** A schema that is printed as the given TypeScript type, such as one from another module. */
export function typeExpression(expression: string, nullable?: boolean): SchemaObject {
  const schema = { type: "object", [EXPRESSION]: expression };
  return (nullable ? { anyOf: [schema, { type: "null" }] } : schema) as SchemaObject;
}

/**
 * The keywords that become a doc comment. openapi-typescript keeps text from ending the comment,
 * but not from starting a tag.
 */
export function annotations(doc: Doc): {
  description?: string;
  default?: string;
  deprecated?: boolean;
} {
  const inert = (text?: string) => text && plainText(text).replace(/\B@(?=\w)/g, "\\@");
  const description = inert(doc.description);
  return {
    description: doc.extensible ? `${description ?? "One of these."}\n@extensible` : description,
    default: inert(stringifyJson(doc.default)),
    deprecated: !!doc.deprecated,
  };
}

/**
 * Loads openapi-typescript, and with it the TypeScript compiler.
 *
 * @returns a function from a document to its `paths`, `components` and `operations`
 */
export async function loadPrinter(): Promise<(document: OpenAPI3) => string> {
  const { astToString, oapiRef, transformSchema } = await import("openapi-typescript");
  const transform = (schema: SchemaObject) => {
    const expression = (schema as Record<string, unknown>)[EXPRESSION];
    // The first step of a reference is printed as it is, and needs no compiler of our own.
    return typeof expression === "string" ? oapiRef(`#/${pointerStep(expression)}`) : undefined;
  };
  return (document) => {
    // The default export would also lint and bundle each document, which ours do not need.
    const context: Partial<GlobalContext> = {
      defaultNonNullable: false,
      emptyObjectsUnknown: false,
      discriminators: { objects: {}, refsHandled: [] },
      injectFooter: [],
      silent: true,
      transform,
    };
    const text = astToString(transformSchema(document, context as GlobalContext));
    // Spaces would be a quarter of the package.
    return text.replace(/^(?: {4})+/gm, (spaces) => "\t".repeat(spaces.length / 4)).trimEnd();
  };
}

function pointerStep(text: string): string {
  return encodeURIComponent(text.replaceAll("~", "~0").replaceAll("/", "~1"));
}
