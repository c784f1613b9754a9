import { dirname, resolve } from "node:path";
import { ConnectError, codeOf } from "../http/errors.js";
import { isObject } from "../is-object.js";
import { fs } from "../node-modules.js";
import { formatPath, type PathStep } from "../path.js";
import type { Position } from "../yaml/document.js";

/** A value in a kubeconfig. Its errors give the place, and never the value, which may be a secret. */
export class Setting {
  constructor(
    readonly value: unknown,
    private readonly origin: { file: string; locate?: (path: readonly PathStep[]) => Position },
    private readonly path: PathStep[] = [],
  ) {}

  get present(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  fail(reason: string): never {
    const { origin, path } = this;
    const place = { file: origin.file, ...origin.locate?.(path), path: formatPath(path) };
    throw new ConnectError(reason, place);
  }

  /** The named member, which is absent when this value is. */
  get(key: string): Setting {
    return new Setting(this.#members()[key], this.origin, [...this.path, key]);
  }

  keys(): string[] {
    return Object.keys(this.#members());
  }

  items(): Setting[] {
    const list = this.value ?? [];
    if (!Array.isArray(list)) this.fail("expected a list");
    return list.map((item, index) => new Setting(item, this.origin, [...this.path, index]));
  }

  /** The string, or undefined when it is absent or empty. */
  text(): string | undefined {
    if (this.present && typeof this.value !== "string") this.fail("expected a string");
    return (this.value as string) || undefined;
  }

  required(): string {
    return this.text() ?? this.fail("this is required");
  }

  texts(): string[] {
    return this.items().map((item) => item.text() ?? "");
  }

  flag(): boolean {
    if (this.present && typeof this.value !== "boolean") this.fail("expected true or false");
    return this.value === true;
  }

  /** A path in a kubeconfig is relative to the file that holds it. */
  filePath(): string {
    return resolve(dirname(this.origin.file), this.required());
  }

  #members(): Record<string, unknown> {
    const members = this.value ?? {};
    return isObject(members) ? members : this.fail("expected an object");
  }
}

export function readText(file: string): string {
  try {
    const bytes = fs.readFileSync(file);
    // PowerShell saves a kubeconfig in UTF-16, and kubectl reads that.
    return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  } catch (error) {
    const code = codeOf(error);
    const reason = code === "ENOENT" ? "there is no such file" : `it cannot be read (${code})`;
    throw new ConnectError(reason, { file });
  }
}

/** A certificate or key, which an entry holds as `<key>-data` or names as `<key>`. */
export function pemIn(entry: Setting, key: string): string | undefined {
  const [data, path] = [entry.get(`${key}-data`), entry.get(key)];
  const text = data.text();
  if (!text && !path.text()) return undefined;
  if (text && path.text()) path.fail(`give this or ${key}-data, and not both`);
  const pem = text ? Buffer.from(text, "base64").toString() : readText(path.filePath());
  if (pem.includes("-----BEGIN ")) return pem;
  return text ? data.fail("this is not PEM in base64") : path.fail("this file is not PEM");
}
