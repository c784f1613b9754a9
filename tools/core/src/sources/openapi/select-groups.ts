import { InputError } from "../../input-error.js";
import type { Api } from "../../model/api.js";
import { isInGroup, selectKinds } from "../../model/select-kinds.js";
import type { Node } from "../io/node.js";
import type { LeftOutKind } from "../observer.js";
import { readOpenApi } from "./read.js";

/**
 * Reads some groups of OpenAPI documents. A `*` in a group stands for any text.
 *
 * @throws {@link InputError} for a group that has no kind, or has one that cannot be read
 */
export function readOpenApiGroups(documents: Node[], groups: string[], file: string): Api {
  const isWanted = ({ group }: { group: string }) => groups.some((each) => isInGroup(group, each));
  const onKindLeftOut = (kind: LeftOutKind) => {
    if (isWanted(kind)) throw new InputError(`${kind.cause}, so ${kind.kind} cannot be read`);
  };
  const api = readOpenApi(documents, new Set(), { onKindLeftOut });
  const present = [...new Set(api.kinds.map(({ group }) => group || "core"))].sort();
  const absent = groups.find((pattern) => !present.some((group) => isInGroup(group, pattern)));
  if (absent === undefined) return selectKinds(api, isWanted);
  throw new InputError(`no kind is in the group ${absent}; there are ${present.join(", ")}`, {
    file,
  });
}
