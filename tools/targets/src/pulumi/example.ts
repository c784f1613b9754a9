import { constructorCalls, type ExampleWriter, typeOf } from "../kit/index.js";
import { isManageable } from "./official-sdk.js";
import { hasStatusAsOutput } from "./resources.js";

const holdsLargeInteger = (value: unknown): boolean =>
  typeof value === "object" && value !== null
    ? Object.values(value).some(holdsLargeInteger)
    : typeof value === "bigint";

export const example: ExampleWriter = (objects, width) => {
  // Pulumi manages objects that the server keeps, which reviews and bindings are not.
  if (!objects.every(({ kind }) => isManageable(kind) && kind.resource?.verbs.includes("delete"))) {
    return undefined;
  }
  // It carries every number as a float.
  if (objects.some(({ manifest }) => holdsLargeInteger(manifest))) return undefined;
  const code = constructorCalls(objects, width, ({ edition, kind, manifest }) => {
    const type = typeOf(edition.api, kind.type);
    const { apiVersion: _apiVersion, kind: _kind, ...inputs } = manifest;
    if (hasStatusAsOutput(kind, type)) delete inputs.status;
    return { className: type.name, args: [Object(manifest.metadata).name ?? "example", inputs] };
  });
  return { label: "Pulumi", language: "ts", code };
};
