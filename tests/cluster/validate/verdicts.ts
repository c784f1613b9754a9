// Asks a real server for its verdict on objects.

/** Such refusals say something of the cluster, and nothing of the object. */
const DEPENDS_ON_CLUSTER =
  /already allocated|failed to allocate|not in the valid range|not configured on this cluster|Internal error/;

/** Gives the server's verdict on creating an object, or undefined when it has none of its own. */
export function judgeOf(server) {
  const discovered = new Map();
  return async (object) => {
    const base = object.apiVersion === "v1" ? "/api/v1" : `/apis/${object.apiVersion}`;
    if (!discovered.has(base)) discovered.set(base, server.request("GET", base));
    const resource = (await discovered.get(base)).json?.resources?.find(
      ({ kind, name }) => kind === object.kind && !name.includes("/"),
    );
    if (!resource) return undefined;
    const path = `${base}${resource.namespaced ? "/namespaces/default" : ""}/${resource.name}`;
    const query = "?dryRun=All&fieldValidation=Strict";
    const { status, json } = await server.request("POST", path + query, object);
    if (![201, 400, 422].includes(status) || DEPENDS_ON_CLUSTER.test(json.message))
      return undefined;
    return { accepted: status === 201, message: status === 201 ? undefined : json.message };
  };
}
