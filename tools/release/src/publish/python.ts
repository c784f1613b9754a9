import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { displayUrl } from "@kindsmith/core/sources/io/address";
import type { Destination } from "./destination.js";
import { ask, must } from "./program.js";

/** The backend that a Python target writes, which needs only the standard library. */
export const BUILD_BACKEND = "dist/build_backend.py";

const BUILD =
  "import sys, build_backend as b; b.build_wheel(sys.argv[1]); b.build_sdist(sys.argv[1])";

/** Builds the wheel and the source archive, and uploads with twine those that the index lacks. */
export const toPythonIndex: Destination = async ({ workspace: { name, version }, copy }) => {
  const { TWINE_REPOSITORY_URL: upload, PYTHON_INDEX_URL: index } = process.env;
  // twine's own default is the public index, where a private API must not end up by mistake.
  if (!upload && !index) {
    const skipped = `${name} ${version} is not uploaded, as TWINE_REPOSITORY_URL is not set.`;
    return { skipped, withheld: true };
  }
  if (!upload || !index) {
    throw new InputError("set both TWINE_REPOSITORY_URL and PYTHON_INDEX_URL, or neither");
  }

  const output = join(copy, "build");
  mkdirSync(output);
  await must(
    `${name} could not be built`,
    "python3",
    ["-B", "-c", BUILD, output],
    join(copy, "dist"),
  );
  const files = readdirSync(output).sort();
  const project = (files[0] as string).replace(/-.*/, "").replace(/[_.]+/g, "-");
  const listing = await pageOf(`${index.replace(/\/$/, "")}/${project}/`, upload);
  const missing = files.filter((file) => !listing.includes(file));
  if (missing.length === 0) return { skipped: `The index has ${project} ${version} already.` };
  if (!(await ask("python3", ["-m", "twine", "--version"], copy)).ok) {
    throw new InputError(`uploading ${name} needs twine; run python3 -m pip install twine`);
  }
  return {
    what: missing.join(" and "),
    async send() {
      const args = ["-m", "twine", "upload", "--disable-progress-bar", ...missing];
      await must(`twine could not upload ${name}`, "python3", args, output, true);
      return undefined;
    },
  };
};

/** A project's page in a simple index, which is empty if the index lacks the project. */
async function pageOf(address: string, upload: string): Promise<string> {
  const refuse = (cause: string): never => {
    throw new InputError(`did not say which files it has: ${cause}`, { file: displayUrl(address) });
  };
  if (!URL.canParse(address) || !URL.canParse(upload)) {
    throw new InputError("TWINE_REPOSITORY_URL and PYTHON_INDEX_URL must be whole URLs");
  }
  const url = new URL(address);
  if (url.username) refuse("give the credentials in TWINE_USERNAME and TWINE_PASSWORD");
  const { TWINE_USERNAME: user = "__token__", TWINE_PASSWORD: password } = process.env;
  const headers = new Headers({ accept: "text/html" });
  if (password && url.origin === new URL(upload).origin) {
    headers.set("authorization", `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`);
  }
  const signal = AbortSignal.timeout(60_000);
  const response = await fetch(url, { redirect: "manual", headers, signal }).catch((error) =>
    refuse(error.cause?.message ?? error.message),
  );
  if (response.ok) return response.text();
  // An index may send the projects that it lacks to another, whose files are not this one's.
  const lacks = response.status === 404 || response.headers.has("location");
  return lacks ? "" : refuse(`status ${response.status}`);
}
