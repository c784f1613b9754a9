import type { Kind, TypeDef } from "@kindsmith/core/model/api";
import { reachableFrom, typeOf } from "@kindsmith/core/model/query";
import { stringifyJson } from "@kindsmith/runtime/v1";
import type { SchemaFile } from "../shared/editing";
import { firstSentence } from "../shared/first-sentence";
import type { Edition } from "./site";

/** What the editor needs for the kinds of one group version. Completion shows only a first sentence. */
export function schemaFile({ api, prefix, packagesOf }: Edition, kinds: Kind[]): string {
  const packages = packagesOf(kinds[0]?.group ?? "");
  const ids = [
    ...reachableFrom(
      api,
      kinds.map(({ type }) => type),
    ),
  ].sort();
  const brief = ({ description: _, fields, ...type }: TypeDef): TypeDef => ({
    ...type,
    fields: fields.map((field) => ({
      ...field,
      description: firstSentence(field.description) || undefined,
    })),
  });
  const types = Object.fromEntries(ids.map((id) => [id, brief(typeOf(api, id))]));
  const part = {
    kubernetes: api.kubernetes,
    types,
    kinds,
    unserved: [],
    operations: [],
    parameters: [],
  };
  return stringifyJson({ api: part, prefix, packages } satisfies SchemaFile) as string;
}
