import { ConnectError } from "../http/errors.js";
import type { Exchange } from "../http/pool.js";
import { checkedPair, checkedToken } from "./checks.js";
import { checkPlugin, pluginCredentials } from "./plugin.js";
import { pemIn, readText, type Setting } from "./setting.js";

export interface Credentials {
  token?: string | undefined;
  /** `name:password` */
  auth?: string | undefined;
  cert?: string | undefined;
  key?: string | undefined;
  /** Forgets these, after the server has refused them. */
  renew?: (() => void) | undefined;
}

export type CredentialSource = (signal: AbortSignal) => Promise<Credentials>;

/** What a kubeconfig's user signs in with. */
export function credentialsOf(user: Setting, cluster: Setting): CredentialSource {
  const [name, password = ""] = [user.get("username").text(), user.get("password").text()];
  const token = tokenSource(user);
  if (name && token()) user.fail("give a token or a username, and not both");
  const certificate = lastGood(() => {
    const pair = { cert: pemIn(user, "client-certificate"), key: pemIn(user, "client-key") };
    return checkedPair(pair, user);
  });
  const exec = user.get("exec");
  if (exec.present) {
    if (user.get("auth-provider").present) exec.fail("give this or auth-provider, and not both");
    checkPlugin(exec);
    // As in kubectl, a plugin is not run for a user who has other credentials.
    if (!token() && !certificate().cert && !name) {
      const command = exec.get("command");
      const program = /[/\\]/.test(command.required()) ? command.filePath() : command.required();
      return pluginCredentials(exec, program, () => clusterInfo(cluster));
    }
  }
  // Files are read for each request, so a second attempt needs nothing more than to be made.
  const renew = user.get("tokenFile").text() ? () => {} : undefined;
  const auth = name && `${name}:${password}`;
  return async () => ({ token: token(), auth, ...certificate(), renew });
}

/** Adds credentials to the settings of a request. */
export function settingsOf(credentials: Credentials, base: Partial<Exchange>): Partial<Exchange> {
  const { token, auth, cert, key } = credentials;
  const headers = { ...base.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  return { ...base, headers, ...(auth && { auth }), ...(cert && { cert, key }) };
}

function tokenSource(user: Setting): () => string | undefined {
  const provider = user.get("auth-provider");
  const given = user.get("token").text() ?? provider.get("config").get("id-token").text();
  const token = given && checkedToken(given.trim(), user);
  if (user.get("tokenFile").text()) return tokenInFile(user.get("tokenFile"), token);
  if (token || !provider.present) return () => token;
  return provider.fail(
    provider.get("name").value === "oidc"
      ? "there is no id-token yet; run any kubectl command to get one"
      : "kubectl no longer has this auth provider; use your cloud's exec plugin",
  );
}

/** @param standIn as in kubectl, a token in the kubeconfig stands in for a file that gives none */
export function tokenInFile(path: Setting, standIn?: string): () => string {
  const file = path.filePath();
  return lastGood(() => {
    const token = readText(file).trim();
    if (!token) throw new ConnectError("this token file is empty", { file });
    return checkedToken(token, path);
  }, standIn);
}

/** Reads at each call, because files are rotated. While one is half written, the last value stands. */
function lastGood<T>(read: () => T, first?: T): () => T {
  let last = first;
  const current = () => {
    try {
      last = read();
    } catch (error) {
      if (!(error instanceof ConnectError) || last === undefined) throw error;
    }
    return last as T;
  };
  current();
  return current;
}

/** What a plugin that asks for it is told of the cluster. */
export function clusterInfo(cluster: Setting): object {
  const authority = pemIn(cluster, "certificate-authority");
  const keys = ["server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url"];
  return {
    ...Object.fromEntries(keys.map((key) => [key, cluster.get(key).value])),
    "certificate-authority-data": authority && Buffer.from(authority).toString("base64"),
    config: cluster
      .get("extensions")
      .items()
      .find((entry) => entry.get("name").value === "client.authentication.k8s.io/exec")
      ?.get("extension").value,
  };
}
