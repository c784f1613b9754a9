import { spawnSync } from "node:child_process";
import { InputError } from "../../input-error.js";
import { readBytes } from "../io/files.js";
import { Node } from "../io/node.js";
import { decodeText } from "../io/text.js";
import { pathIn, pemIn } from "./kubeconfig.js";

export interface Credentials {
  headers: Record<string, string | string[]>;
  cert?: string;
  key?: string;
}

/** What a kubeconfig's user signs in with. Runs the user's exec plugin, if there is one. */
export function readCredentials(user: Node, cluster: Node): Credentials {
  let token = tokenOf(user);
  let [cert, key] = [pemIn(user, "client-certificate"), pemIn(user, "client-key")];
  const [username, password = ""] = [user.get("username").text(), user.get("password").text()];
  // As in kubectl, a plugin is not run for a user who has other credentials.
  if (user.get("exec").present && !token && !cert && !username) {
    const status = runPlugin(user.get("exec"), cluster);
    token = status.get("token").text();
    [cert, key] = [status.get("clientCertificateData").text(), status.get("clientKeyData").text()];
    if (!token && !cert) user.get("exec").fail("the plugin gave no token and no certificate");
  }
  if (!cert !== !key) user.fail("a client certificate and its key must be given together");
  if (token && !/^[\x20-\x7e]+$/.test(token)) user.fail("the token is not one line of ASCII text");

  const headers = impersonationOf(user);
  if (token) headers.authorization = `Bearer ${token}`;
  else if (username) {
    headers.authorization = `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
  }
  return { headers, cert, key };
}

function tokenOf(user: Node): string | undefined {
  if (user.get("tokenFile").text()) {
    const file = pathIn(user.get("tokenFile"));
    try {
      const token = decodeText(readBytes(file), file).trim();
      if (token) return token;
      throw new InputError("this token file is empty", { file });
    } catch (error) {
      // As in kubectl, a token in the kubeconfig stands in for a file that gives none.
      if (!(error instanceof InputError) || !user.get("token").text()) throw error;
    }
  }
  const provider = user.get("auth-provider");
  const token = user.get("token").text() ?? provider.get("config").get("id-token").text();
  if (token || !provider.present) return token?.trim();
  return provider.fail(
    provider.get("name").value === "oidc"
      ? "there is no id-token yet; run any kubectl command to get one"
      : "kubectl no longer has this auth provider; use your cloud's exec plugin",
  );
}

function impersonationOf(user: Node): Credentials["headers"] {
  const headers: Credentials["headers"] = {};
  const [name, uid] = [user.get("as").text(), user.get("as-uid").text()];
  const groups = user.get("as-groups").strings();
  if (name) headers["impersonate-user"] = name;
  if (uid) headers["impersonate-uid"] = uid;
  if (groups.length > 0) headers["impersonate-group"] = groups;
  for (const [extra, values] of user.get("as-user-extra").entries()) {
    headers[`impersonate-extra-${encodeURIComponent(extra)}`] = values.strings();
  }
  return headers;
}

/** Runs a credential plugin by client-go's protocol, and returns the `status` that it prints. */
function runPlugin(exec: Node, cluster: Node): Node {
  const command = exec.get("command");
  const mode = exec.get("interactiveMode");
  const interactive = mode.value !== "Never" && process.stdin.isTTY === true;
  if (mode.value === "Always" && !interactive) mode.fail("the plugin needs a terminal");
  const info = {
    apiVersion: exec.get("apiVersion").string(),
    kind: "ExecCredential",
    spec: {
      interactive,
      cluster: exec.get("provideClusterInfo").flag() && clusterInfo(cluster),
    },
  };
  const env: NodeJS.ProcessEnv = { ...process.env, KUBERNETES_EXEC_INFO: JSON.stringify(info) };
  for (const entry of exec.get("env").items()) {
    env[entry.get("name").string()] = entry.get("value").text() ?? "";
  }
  const program = /[/\\]/.test(command.string()) ? pathIn(command) : command.string();
  // The plugin shares standard error, where it may ask the user to open a browser.
  const { error, status, signal, stdout } = spawnSync(program, exec.get("args").strings(), {
    env,
    encoding: "utf8",
    stdio: [interactive ? "inherit" : "ignore", "pipe", "inherit"],
  });
  const fail = (cause: string) => command.fail(`the credential plugin ${command.value} ${cause}`);
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ENOENT") {
    fail(`is not installed. ${exec.get("installHint").text() ?? ""}`.trim());
  }
  if (error) fail(`could not be run (${error.message})`);
  if (status !== 0) fail(`failed with ${signal ?? `status ${status}`}`);
  try {
    return new Node(JSON.parse(stdout), { file: `the output of ${command.value}` }).get("status");
  } catch {
    return fail("did not print an ExecCredential as JSON");
  }
}

function clusterInfo(cluster: Node): object {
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
