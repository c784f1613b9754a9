import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { InputError } from "../../input-error.js";
import { builtFolder } from "../../install-paths.js";
import type { Api } from "../../model/api.js";
import { compareMinors } from "../../model/versions.js";

const SUFFIX = ".json.gz";

/**
 * The minor that packages are generated for when none is named. It never moves, since a newer one
 * would change their imports.
 */
export const DEFAULT_MINOR = "1.34";

/** The Kubernetes minors that come with kindsmith, oldest first. */
export function embeddedMinors(): string[] {
  return readdirSync(builtFolder("embedded"))
    .map((file) => file.slice(0, -SUFFIX.length))
    .sort(compareMinors);
}

export function newestMinor(): string {
  return embeddedMinors().at(-1) as string;
}

/** Fails, with the choices, unless a minor is embedded. */
export function checkEmbedded(minor: string): void {
  const minors = embeddedMinors();
  if (minors.includes(minor)) return;
  throw new InputError(
    `Kubernetes ${minor} is not embedded; choose ${minors.join(", ")}. For another, give generate or diff its snapshot as the API`,
  );
}

/** The corrected model of an embedded minor, which the build made from its snapshot. */
export function embeddedApi(minor: string): Api {
  checkEmbedded(minor);
  return readModel(join(builtFolder("embedded"), minor + SUFFIX));
}

/**
 * As `embeddedApi`, without the descriptions and operations. They are most of the model's size, and
 * checking an object needs neither.
 */
export function embeddedSchemas(minor: string): Api {
  checkEmbedded(minor);
  return readModel(join(builtFolder("embedded-schemas"), minor + SUFFIX));
}

/** The part of an embedded minor that CRDs borrow: `ObjectMeta`, `ListMeta` and what they lead to. */
export function embeddedMetadata(minor: string): Api {
  checkEmbedded(minor);
  const file = join(builtFolder("embedded-metadata"), `${minor}.json`);
  return JSON.parse(readFileSync(file, "utf8")) as Api;
}

function readModel(file: string): Api {
  return JSON.parse(gunzipSync(readFileSync(file)).toString()) as Api;
}
