import { codeOf } from "../http/errors.js";
import { onAbort, unlessAborted } from "../http/signals.js";
import { checkedPair, checkedToken } from "./checks.js";
import type { CredentialSource, Credentials } from "./credentials.js";
import { Setting } from "./setting.js";

const V1 = "client.authentication.k8s.io/v1";
const V1_BETA = "client.authentication.k8s.io/v1beta1";

type Issued = Credentials & { expiresAt: number };

/** Refuses an `exec` entry that kubectl refuses. */
export function checkPlugin(exec: Setting): void {
  const [version, mode] = [exec.get("apiVersion"), exec.get("interactiveMode")];
  if (![V1, V1_BETA].includes(version.required())) version.fail(`expected ${V1} or ${V1_BETA}`);
  const given = version.value === V1 ? mode.text() : (mode.text() ?? "IfAvailable");
  if (!["Never", "IfAvailable", "Always"].includes(given ?? "")) {
    mode.fail("expected Never, IfAvailable or Always");
  }
}

/**
 * The credentials that a plugin gives, kept until they expire or are refused. Parallel requests
 * share one run, which is killed once none of them waits for it.
 */
export function pluginCredentials(
  exec: Setting,
  program: string,
  clusterInfo: () => object,
): CredentialSource {
  let kept: Issued = { expiresAt: 0 };
  let shared:
    | { result: Promise<Credentials>; stopper: AbortController; waiting: number }
    | undefined;

  const start = () => {
    const stopper = new AbortController();
    const result = runPlugin(exec, program, clusterInfo, stopper.signal).then((issued) => {
      // A late refusal of older credentials must not cost the newer ones.
      issued.renew = () => Object.assign(issued, { expiresAt: 0 });
      kept = issued;
      return issued;
    });
    return { result, stopper, waiting: 0 };
  };

  return async (signal) => {
    if (Date.now() < kept.expiresAt) return kept;
    shared ??= start();
    const run = shared;
    run.waiting++;
    try {
      return await unlessAborted(run.result, signal);
    } finally {
      if (--run.waiting === 0) {
        shared = undefined;
        run.stopper.abort();
      }
    }
  };
}

/** Runs a credential plugin by client-go's protocol. */
async function runPlugin(
  exec: Setting,
  program: string,
  clusterInfo: () => object,
  signal: AbortSignal,
): Promise<Issued> {
  const [command, mode] = [exec.get("command"), exec.get("interactiveMode")];
  const fail = (cause: string) => command.fail(`the credential plugin ${command.value} ${cause}`);
  const interactive = mode.value !== "Never" && process.getBuiltinModule("node:tty").isatty(0);
  if (mode.value === "Always" && !interactive) mode.fail("the plugin needs a terminal");
  const apiVersion = exec.get("apiVersion").text();
  const cluster = exec.get("provideClusterInfo").flag() ? clusterInfo() : undefined;
  const info = { apiVersion, kind: "ExecCredential", spec: { interactive, cluster } };
  const env = { ...process.env };
  for (const entry of exec.get("env").items()) {
    env[entry.get("name").required()] = entry.get("value").text() ?? "";
  }
  if (apiVersion) env.KUBERNETES_EXEC_INFO = JSON.stringify(info);

  // The plugin shares standard error, where it may ask the user to open a browser.
  const { spawn } = process.getBuiltinModule("node:child_process");
  const child = spawn(program, exec.get("args").texts(), {
    env,
    stdio: [interactive ? "inherit" : "ignore", "pipe", "inherit"],
  });
  let output = "";
  child.stdout?.setEncoding("utf8").on("data", (text) => {
    output += text;
  });
  const release = onAbort(signal, () => {
    child.kill("SIGKILL");
    // A process that the plugin started may hold the pipe open.
    child.stdout?.destroy();
  });
  const failure = await new Promise<string | undefined>((resolve) => {
    child.on("error", (error) => {
      const missing = `is not installed. ${exec.get("installHint").value ?? ""}`.trim();
      resolve(codeOf(error) === "ENOENT" ? missing : `could not be run (${error.message})`);
    });
    child.on("close", (status, killedBy) => {
      resolve(status === 0 ? undefined : `failed with ${killedBy ?? `status ${status}`}`);
    });
  }).finally(release);
  if (failure) fail(failure);

  let printed: Setting;
  try {
    printed = new Setting(JSON.parse(output), { file: `the output of ${command.value}` });
  } catch {
    return fail("did not print an ExecCredential as JSON");
  }
  if (apiVersion && printed.get("apiVersion").value !== apiVersion) {
    fail(`did not print an ExecCredential of ${apiVersion}`);
  }
  const status = printed.get("status");
  const token = checkedToken(status.get("token").text() ?? "", status);
  const [cert, key] = [status.get("clientCertificateData"), status.get("clientKeyData")];
  const pair = checkedPair({ cert: cert.text(), key: key.text() }, status);
  if (!token && !pair.cert) fail("gave no token and no certificate");
  const expiry = status.get("expirationTimestamp").text();
  return { token, ...pair, expiresAt: expiry ? Date.parse(expiry) : Infinity };
}
