import { isDeepStrictEqual } from "node:util";
import type { Json } from "@kindsmith/core/model/api";
import { parseYaml, stringifyYaml } from "@kindsmith/runtime/yaml";
import { stringify } from "yaml";
import { propertyName } from "../text/property-name";
import type { Manifest } from "./manifests";

/** Where a class comes from. */
export interface Import {
  name: string;
  from: string;
}

/** What fits beside the field tree. */
const WIDTH = 45;

/** YAML that kubectl reads as the manifest, with the keys in their own order where it can be. */
export function yamlSnippet(manifest: Manifest): string {
  // The runtime's writer sorts keys. This one does not, but leaves a string such as `0o17` bare.
  const options = { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 } as const;
  const ordered = stringify(manifest, options);
  return readsAs(ordered, manifest) ? ordered : stringifyYaml(manifest);
}

function readsAs(text: string, manifest: Manifest): boolean {
  try {
    return isDeepStrictEqual(parseYaml(text), [manifest]);
  } catch {
    return false;
  }
}

export function modelSnippet(manifest: Manifest, source: Import): string {
  return snippet(source, "", manifest);
}

export function pulumiSnippet(manifest: Manifest, source: Import): string {
  const { name = "example" } = (manifest.metadata ?? {}) as { name?: string };
  // In Pulumi, the status is only an output.
  const { status: _status, ...inputs } = manifest;
  return snippet(source, `${JSON.stringify(name)}, `, inputs);
}

function snippet({ name, from }: Import, firstArguments: string, manifest: Manifest): string {
  const { apiVersion: _apiVersion, kind, ...fields } = manifest;
  const lastWord = /[A-Z][a-z]+$/.exec(String(kind))?.[0].toLowerCase() ?? "";
  const variable = lastWord && !RESERVED.has(lastWord) ? lastWord : "resource";
  const argument = literal(fields, "", WIDTH);
  return [
    `import { ${name} } from ${JSON.stringify(from)};`,
    `const ${variable} = new ${name}(${firstArguments}${argument});`,
  ].join("\n\n");
}

const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval
  export exports extends false finally for function if implements import in instanceof interface let
  new null package private protected public require return static super switch this throw true try
  typeof undefined var void while with yield`.split(/\s+/),
);

/** @param used the columns taken before it on its first line */
function literal(value: Json, indent: string, used: number): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const list = Array.isArray(value);
  const items = Object.entries(value).map(([key, item]) => {
    const label = list ? "" : `${keyOf(key)}: `;
    return label + literal(item, inner, inner.length + label.length);
  });
  if (items.length === 0) return list ? "[]" : "{}";
  const line = list ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
  if (used + line.length < WIDTH && !line.includes("\n")) return line;
  if (list && value.length === 1 && items[0]?.startsWith("{")) {
    return `[${literal(value[0] as Json, indent, WIDTH)}]`;
  }
  const [open, close] = list ? "[]" : "{}";
  return `${open}\n${items.map((item) => `${inner}${item},\n`).join("")}${indent}${close}`;
}

function keyOf(key: string): string {
  // In an object literal, this name would set the prototype unless it is computed.
  return key === "__proto__" ? '["__proto__"]' : propertyName(key);
}
