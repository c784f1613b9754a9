import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { runServer } from "verdaccio";
import { root } from "./paths.js";

const LEFT_OUT =
  /^(?:node_modules|dist|test|tests|baselines|CHANGELOG\.md|\.(?!npmrc|gitignore|changeset).*)$/;

/** Copies the repository as it was before any release. The copy links to the dependencies here. */
export function copyUnreleased(folder) {
  const filter = (path) =>
    path === root ||
    !(LEFT_OUT.test(basename(path)) || /\.changeset.*\.md$|packages\/[^/]+\/build$/.test(path));
  cpSync(root, folder, { recursive: true, filter });
  const workspaces = ["tools", "packages"].flatMap((parent) =>
    readdirSync(join(folder, parent), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => `${parent}/${name}`),
  );
  mkdirSync(join(folder, "node_modules/@kindsmith"), { recursive: true });
  for (const name of readdirSync(join(root, "node_modules"))) {
    if (name === "@kindsmith" || name.startsWith(".")) continue;
    symlinkSync(join(root, "node_modules", name), join(folder, "node_modules", name));
  }
  for (const path of workspaces) {
    symlinkSync(join(folder, path), join(folder, "node_modules/@kindsmith", basename(path)));
    const own = join(root, path, "node_modules");
    if (existsSync(own)) symlinkSync(own, join(folder, path, "node_modules"));
    const file = join(folder, path, "package.json");
    const manifest = readFileSync(file, "utf8")
      .replace(/"version": "[^"]*"/, '"version": "0.0.0"')
      .replace(/("@kindsmith\/[\w-]+": "\^)[^"]*/g, (_, start) => `${start}0.0.0`);
    writeFileSync(file, manifest);
  }
  // The links to the workspaces' commands must lead into the copy.
  cpSync(join(root, "node_modules/.bin"), join(folder, "node_modules/.bin"), {
    recursive: true,
    verbatimSymlinks: true,
  });
  return workspaces;
}

/** A snapshot of a made-up minor that serves only Leases. `edit` may change LeaseSpec's fields. */
export function miniatureSnapshot(minor, edit = () => {}) {
  const snapshot = JSON.parse(gunzipSync(readFileSync(join(root, "specs/1.34.json.gz"))));
  const [document] = snapshot.openapi;
  const paths = Object.entries(document.paths).filter(([path]) =>
    path.startsWith("/apis/coordination.k8s.io/v1/"),
  );
  const referencesIn = (value) => JSON.stringify(value).match(/(?<=#\/definitions\/)[^"]+/g) ?? [];
  const names = new Set(referencesIn([paths, document.parameters]));
  for (const name of names)
    for (const next of referencesIn(document.definitions[name])) names.add(next);
  document.paths = Object.fromEntries(paths);
  document.definitions = Object.fromEntries(
    [...names].map((name) => [name, document.definitions[name]]),
  );
  snapshot.server.gitVersion = `v${minor}.0`;
  edit(document.definitions["io.k8s.api.coordination.v1.LeaseSpec"].properties);
  return gzipSync(JSON.stringify(snapshot));
}

/**
 * Starts verdaccio on loopback, with no uplink. It fails uploads of the package in `refuse`, and
 * reads of the one in `hide`. Like GitLab's registry, it also answers below `npm/`.
 */
export async function startRegistry(folder) {
  const server = await runServer({
    self_path: folder,
    configPath: join(folder, "verdaccio.yaml"),
    storage: join(folder, "storage"),
    max_body_size: "50mb",
    web: { enable: false },
    packages: { "**": { access: "$all", publish: "$all" } },
    log: { type: "stdout", level: "fatal" },
  });
  const registry = {
    url: "",
    uploads: [],
    refuse: undefined,
    hide: undefined,
    stop: () => server.close().closeAllConnections(),
  };
  const [serve] = server.listeners("request");
  server.removeAllListeners("request").on("request", (request, response) => {
    request.url = request.url.replace(/^\/npm\//, "/");
    const name = decodeURIComponent(request.url.slice(1));
    if (request.method === "GET" && name === registry.hide) return response.writeHead(404).end();
    if (request.method !== "PUT") return serve(request, response);
    if (name === registry.refuse)
      return request.resume().on("end", () => response.writeHead(403).end());
    registry.uploads.push(name);
    serve(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  registry.url = `http://127.0.0.1:${server.address().port}/`;
  return registry;
}
