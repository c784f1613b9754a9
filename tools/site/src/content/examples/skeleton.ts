import type { Api, Checks, Json, Shape, TypeDef } from "@kindsmith/core/model/api";
import { leafOf, requiredOnInput, typeOf } from "@kindsmith/core/model/query";

/** Tried in turn against a string's pattern and lengths. */
const STRINGS = [
  "example",
  "example.com",
  "example.com/name",
  "https://example.com",
  "oci://example.com/name",
  "Example",
  "/example",
  "1m",
  "1",
  "v1.0.0",
  "10.0.0.1",
  "10.0.0.0/24",
];

const BY_FORMAT = new Map([
  ["byte", "ZXhhbXBsZQ=="],
  ["date", "2025-01-01"],
  ["date-time", "2025-01-01T00:00:00Z"],
  ["duration", "1m"],
  ["cidr", "10.0.0.0/24"],
  ["ipv4", "10.0.0.1"],
  ["ipv6", "fd00::1"],
  ["email", "user@example.com"],
  ["uri", "https://example.com"],
  ["uuid", "00000000-0000-4000-8000-000000000000"],
]);

/** A path of field names, with nothing for the lists and maps on the way. */
export type FieldPath = string;

/**
 * The smallest value of a type: its required fields, and the optional ones whose paths are in
 * `extra`. Also lists the optional fields that could be added next.
 */
export function skeleton(api: Api, root: TypeDef, extra: ReadonlySet<FieldPath>) {
  const optional: FieldPath[] = [];

  const object = (type: TypeDef, path: string, trail: TypeDef[]): Record<string, Json> => {
    const demanded = (type.checks?.oneOf ?? type.checks?.anyOf)?.[0]?.required ?? [];
    const entries = type.fields.flatMap((field): [string, Json][] => {
      const at = path ? `${path}.${field.name}` : field.name;
      const leaf = leafOf(field.shape);
      if (leaf.type === "ref" && trail.some(({ id }) => id === leaf.id)) return [];
      if (requiredOnInput(field) || demanded.includes(field.name) || extra.has(at)) {
        return [[field.name, value(field.shape, at, trail)]];
      }
      if (!field.deprecated) optional.push(at);
      return [];
    });
    const resource = type.embedded ? { apiVersion: "v1", kind: "ConfigMap" } : {};
    return { ...Object.fromEntries(entries), ...(resource as Record<string, Json>) };
  };

  const value = (shape: Shape, path: string, trail: TypeDef[]): Json => {
    const allowed = shape.enum?.find((each) => each !== "" && each !== null);
    if (shape.default !== undefined && shape.type !== "ref") return shape.default;
    if (allowed !== undefined) return allowed;
    switch (shape.type) {
      case "ref": {
        const type = typeOf(api, shape.id);
        return object(type, path, [...trail, type]);
      }
      case "array": {
        const item = value(shape.items, path, trail);
        return Array.from({ length: Math.min(shape.checks?.minItems || 1, 10) }, () => item);
      }
      case "map":
        return { example: value(shape.values, path, trail) };
      case "integer":
      case "number":
      case "int-or-string":
        return numberWithin(shape.checks);
      case "boolean":
        return true;
      case "time":
        return "2025-01-01T00:00:00Z";
      case "micro-time":
        return "2025-01-01T00:00:00.000000Z";
      case "quantity":
        return "1";
      default:
        return BY_FORMAT.get(shape.format ?? "") ?? stringWithin(shape.checks);
    }
  };

  return { value: object(root, "", [root]), optional };
}

function numberWithin(checks: Checks = {}): number {
  const [minimum, maximum] = [
    Number(checks.minimum ?? -Infinity),
    Number(checks.maximum ?? Infinity),
  ];
  const lowest = checks.exclusiveMinimum ? minimum + 1 : minimum;
  const highest = checks.exclusiveMaximum ? maximum - 1 : maximum;
  const step = Number(checks.multipleOf ?? 1);
  return Math.min(Math.ceil(Math.max(lowest, 1) / step) * step, highest);
}

function stringWithin({ pattern = "", minLength = 0, maxLength = Infinity }: Checks = {}): string {
  const sized = STRINGS.map((text) =>
    text.slice(0, maxLength).padEnd(Math.min(minLength, 100), "a"),
  );
  try {
    const expression = new RegExp(pattern);
    return sized.find((text) => expression.test(text)) ?? "example";
  } catch {
    // RE2 has syntax that JavaScript lacks. The validator has the last word.
    return "example";
  }
}
