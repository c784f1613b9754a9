import type { SignIn } from "../internal-http.js";
import { Discovery } from "./discovery.js";
import { manifestCalls } from "./manifests.js";
import type { ClientOptions } from "./options.js";
import { ResourceClient } from "./resource-client.js";
import type { Client, Resource } from "./resource-types.js";
import { Transport } from "./transport.js";

export function makeClient(signIn: SignIn, options: ClientOptions): Client {
  const transport = new Transport(signIn, options);
  const resource: Client["resource"] = (model, scope) =>
    new ResourceClient(transport, model, scope?.namespace) as unknown as Resource<typeof model>;
  return { resource, ...manifestCalls(resource, new Discovery(transport)) };
}
