import { apiVersionOf } from "@kindsmith/core/model/query";
import { compareMinors } from "@kindsmith/core/model/versions";
import { LIFECYCLES as lifecycles } from "@kindsmith/validate/internal";

/** What the history table says a minor serves, as sorted `apiVersion kind` lines. */
export function kindsInHistory(minor) {
  const reached = (other) => other !== undefined && compareMinors(other, minor) <= 0;
  return Object.entries(lifecycles)
    .filter(([, { since, removedIn }]) => reached(since) && !reached(removedIn))
    .map(([key]) => key)
    .sort();
}

/** The same lines for the kinds that have an endpoint in an API. */
export function kindsInApi(api) {
  return api.kinds
    .filter((kind) => kind.resource)
    .map((kind) => `${apiVersionOf(kind)} ${kind.kind}`)
    .sort();
}
