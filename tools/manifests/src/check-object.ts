// Nothing that this module imports needs Node, so that a browser can run it.
import type { Api, Kind } from "@kindsmith/core/model/api";
import { modelClasses } from "@kindsmith/core/model/runtime-classes";
import type { ModelClass } from "@kindsmith/runtime/v1";
import { createValidator, type Problem, type Validator } from "@kindsmith/validate";
import { warning } from "./problems.js";
import { removedReferences } from "./removed-references.js";

/** A kind that objects can be checked against. */
export interface Known {
  kind: Kind;
  model(): ModelClass;
}

/** What the server would object to in a parsed manifest, and which APIs of it are old or gone. */
export function checkObject(
  validate: Validator,
  { kind: { kind, deprecated }, model }: Known,
  manifest: unknown,
  { kubernetes, old }: { kubernetes?: string; old?: unknown },
): Problem[] {
  const problems = validate(model(), manifest, { kubernetes, old, manifest: true });
  if (deprecated) {
    const message = /deprecated/i.test(deprecated) ? deprecated : `is deprecated: ${deprecated}`;
    problems.unshift(warning(["apiVersion"], "deprecated", message));
  }
  return kubernetes ? problems.concat(removedReferences(manifest, kind, kubernetes)) : problems;
}

/**
 * Says what the API server would object to in a manifest of one of an API's kinds. With `old`,
 * the object as the server has it, the manifest is an update.
 */
export type ApiValidator = (kind: Kind, manifest: unknown, old?: unknown) => Problem[];

/** Makes a validator for an API, with no package generated. */
export async function validatorOf(api: Api): Promise<ApiValidator> {
  const { cel } = await import("@kindsmith/validate/cel");
  const { re2 } = await import("@kindsmith/validate/re2");
  const { crd } = await import("@kindsmith/validate/crd");
  const validate = createValidator({ cel, re2, crd });
  const classOf = modelClasses(api);
  const { kubernetes } = api;
  return (kind, manifest, old) =>
    checkObject(validate, { kind, model: () => classOf(kind.type) }, manifest, { kubernetes, old });
}
