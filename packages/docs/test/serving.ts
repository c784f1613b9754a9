import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { root } from "../../../tests/support/paths.js";

export const script = (name) => join(root, `packages/docs/scripts/${name}.mjs`);

/** Starts the site's own server on a folder, and waits for the address that it prints. */
export async function serve(folder, port = 0) {
  const args = [script("serve"), "--dir", folder, "--port", String(port)];
  const child = spawn(process.execPath, args);
  const failure = once(child, "exit").then(async () => child.stderr.toArray());
  const output = String(await Promise.race([once(child.stdout, "data"), failure]));
  const [url] = /http:\S+/.exec(output) ?? [];
  if (!url) throw new Error(`the server did not start: ${output}`);
  return { url, stop: () => child.kill() };
}
