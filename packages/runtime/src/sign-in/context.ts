import type { SignIn } from "../http/connection.js";
import { type Credentials, credentialsOf, settingsOf } from "./credentials.js";
import type { Context } from "./kubeconfig.js";
import { pemIn, type Setting } from "./setting.js";

/** The way in that a context describes. What kubectl would refuse is refused here and now. */
export function fromContext({ cluster, user }: Context): { server: string; signIn: SignIn } {
  const server = serverOf(cluster.get("server"));
  const proxy = cluster.get("proxy-url").text();
  const impersonation = impersonationOf(user);
  // As in kubectl, credentials never travel unencrypted.
  const secure = server.startsWith("https:");
  const trust = secure ? trustOf(cluster) : {};
  const credentials = secure
    ? credentialsOf(user, cluster)
    : async (): Promise<Credentials> => ({});
  const signIn: SignIn = async (signal) => {
    const current = await credentials(signal);
    const settings = settingsOf(current, { ...trust, proxy, headers: impersonation });
    return { server, settings, renew: current.renew };
  };
  return { server, signIn };
}

/** The URL without a final slash. It may have a path, as behind Rancher. */
function serverOf(setting: Setting): string {
  const text = setting.required();
  const url = text.includes("://") ? text : `https://${text}`;
  if (!URL.canParse(url) || !/^https?:/i.test(url)) setting.fail("expected an http or https URL");
  return new URL(url).href.replace(/\/+$/, "");
}

function trustOf(cluster: Setting) {
  const ca = pemIn(cluster, "certificate-authority");
  const insecure = cluster.get("insecure-skip-tls-verify");
  if (ca && insecure.flag()) insecure.fail("give this or a certificate authority, and not both");
  const servername = cluster.get("tls-server-name").text();
  return { ca, rejectUnauthorized: !insecure.flag(), ...(servername && { servername }) };
}

function impersonationOf(user: Setting): Record<string, string | string[]> {
  // Node sends a header's characters as single bytes, and the server reads them as UTF-8.
  const bytes = (text: string) => Buffer.from(text).toString("latin1");
  const headers: Record<string, string | string[]> = {};
  const [name, uid] = [user.get("as").text(), user.get("as-uid").text()];
  const groups = user.get("as-groups").texts();
  if (uid) headers["Impersonate-Uid"] = bytes(uid);
  if (groups.length > 0) headers["Impersonate-Group"] = groups.map(bytes);
  const extra = user.get("as-user-extra");
  for (const key of extra.keys()) {
    headers[`Impersonate-Extra-${encodeURIComponent(key)}`] = extra.get(key).texts().map(bytes);
  }
  if (name) headers["Impersonate-User"] = bytes(name);
  else if (Object.keys(headers).length > 0) user.fail("impersonation needs a user's name in as");
  return headers;
}
