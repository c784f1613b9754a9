import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { vi } from "vitest";
import { pythonWith } from "../../scripts/python/environment.mjs";
import { scratch } from "./paths.js";

/** Starts pypiserver on loopback. `env` names it to `kindsmith publish`, and `folder` has its files. */
export async function startPythonIndex() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const [url, folder] = [`http://127.0.0.1:${port}/`, scratch()];
  const flags = ["-i", "127.0.0.1", "-p", `${port}`, "-a", ".", "-P", ".", "--disable-fallback"];
  const server = spawn(pythonWith("test"), ["-m", "pypiserver", "run", ...flags, folder], {
    stdio: "ignore",
  });
  await vi.waitFor(() => fetch(url), { timeout: 120_000, interval: 250 });
  const env = {
    TWINE_REPOSITORY_URL: url,
    PYTHON_INDEX_URL: `${url}simple/`,
    TWINE_USERNAME: "test",
    TWINE_PASSWORD: "test",
  };
  return { env, folder, stop: () => server.kill() };
}
