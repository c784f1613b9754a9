import type { SignIn } from "../http/connection.js";
import type { Exchange } from "../http/pool.js";
import { unlessAborted } from "../http/signals.js";
import { http, https } from "../node-modules.js";
import { type CredentialSource, clusterInfo, settingsOf, tokenInFile } from "./credentials.js";
import { pluginCredentials } from "./plugin.js";
import { Setting } from "./setting.js";

/** The part of client-node's `KubeConfig` that the client uses. Versions 1.4 and 2 both have it. */
export interface KubeConfigLike {
  getCurrentCluster(): { readonly server: string } | null;
  getCurrentUser?(): object | null;
  applyToHTTPSOptions(options: object): Promise<void>;
}

interface User {
  token?: string;
  exec?: object;
  authProvider?: { config?: { exec?: object; tokenFile?: string } };
}

const ORIGIN = { file: "the KubeConfig" };

/**
 * Signs in as a `KubeConfig` does. Only its plugins and token files are taken over, because it
 * would neither renew them after a 401 nor stop a plugin that is stuck.
 */
export function fromClientNode(kubeConfig: KubeConfigLike): SignIn {
  if (typeof kubeConfig?.applyToHTTPSOptions !== "function") {
    throw new TypeError("createClient takes a KubeConfig from @kubernetes/client-node");
  }
  const sources = new Map<string, CredentialSource | undefined>();

  return async (signal) => {
    const cluster = kubeConfig.getCurrentCluster();
    if (!cluster) {
      throw new Error("the KubeConfig has no current cluster; call loadFromDefault() on it first");
    }
    // A program may switch the context at any time.
    const user: User = kubeConfig.getCurrentUser?.() ?? {};
    const { exec: oldExec, tokenFile } = user.authProvider?.config ?? {};
    const exec = user.exec ?? oldExec;
    const key = JSON.stringify([cluster.server, exec, tokenFile]);
    const settings: Partial<Exchange> = { headers: {} };
    if (!user.token && !sources.has(key)) sources.set(key, sourceOf(exec, tokenFile, cluster));
    const source = user.token ? undefined : sources.get(key);
    const getCurrentUser = () => ({ ...user, exec: undefined, authProvider: undefined });
    const rest: KubeConfigLike =
      exec || tokenFile ? Object.assign(Object.create(kubeConfig), { getCurrentUser }) : kubeConfig;
    await unlessAborted(rest.applyToHTTPSOptions(settings), signal);
    // client-node's plain agents shake hands anew for each request. Those for proxies are kept.
    const agent = settings.agent?.constructor;
    if (agent === http.Agent || agent === https.Agent) settings.agent = undefined;
    const credentials = (await source?.(signal)) ?? {};
    const { server } = cluster;
    return { server, settings: settingsOf(credentials, settings), renew: credentials.renew };
  };
}

function sourceOf(
  exec: object | undefined,
  tokenFile: string | undefined,
  cluster: object,
): CredentialSource | undefined {
  if (exec) {
    const entry = new Setting(exec, ORIGIN);
    const info = () => clusterInfo(new Setting(asInKubeconfig(cluster), ORIGIN));
    return pluginCredentials(entry, entry.get("command").required(), info);
  }
  if (!tokenFile) return undefined;
  const token = tokenInFile(new Setting(tokenFile, ORIGIN));
  return async () => ({ token: token(), renew() {} });
}

function asInKubeconfig(cluster: object): object {
  const { server, caFile, caData, tlsServerName, skipTLSVerify, proxyUrl } = cluster as Record<
    string,
    unknown
  >;
  return {
    server,
    ...(caFile ? { "certificate-authority": caFile } : { "certificate-authority-data": caData }),
    "tls-server-name": tlsServerName,
    "insecure-skip-tls-verify": skipTLSVerify,
    "proxy-url": proxyUrl,
  };
}
