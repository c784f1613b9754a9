import { constructorCalls, type ExampleWriter, typeOf } from "../kit/index.js";
import { isManageable } from "./official-sdk.js";
import { hasStatusAsOutput } from "./resources.js";

export const example: ExampleWriter = (objects, width) => {
  // Pulumi manages objects that the server keeps, which reviews and bindings are not.
  if (!objects.every(({ kind }) => isManageable(kind) && kind.resource?.verbs.includes("delete"))) {
    return undefined;
  }
  const code = constructorCalls(objects, width, ({ edition, kind, manifest }) => {
    const type = typeOf(edition.api, kind.type);
    const { apiVersion: _apiVersion, kind: _kind, ...inputs } = manifest;
    if (hasStatusAsOutput(kind, type)) delete inputs.status;
    return { className: type.name, args: [Object(manifest.metadata).name ?? "example", inputs] };
  });
  return { label: "Pulumi", language: "ts", code };
};
