/**
 * The sign-in and the HTTP stack that the client shares with kindsmith's command. Nothing here is
 * promised to users.
 *
 * @packageDocumentation
 * @internal
 */
/// <reference types="node" />
export { backoff, LONGEST_RETRY_DELAY, pause } from "./http/backoff.js";
export { type Call, Connection, type Refusal, type SignIn, textOf } from "./http/connection.js";
export { ConnectError, codeOf, isConnectionLost, type Place, Silence } from "./http/errors.js";
export { Pool, type Reply } from "./http/pool.js";
export { proxyFor } from "./http/proxy-choice.js";
export { accessFor, followRedirects } from "./http/redirects.js";
export { joinSignals, onAbort, startTimer } from "./http/signals.js";
export { fromClientNode, type KubeConfigLike } from "./sign-in/client-node.js";
export { fromContext } from "./sign-in/context.js";
export { type KubeconfigOptions, readContext } from "./sign-in/kubeconfig.js";
export { podContext } from "./sign-in/service-account.js";
