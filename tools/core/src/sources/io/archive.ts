import { gunzipSync } from "node:zlib";
import { InputError } from "../../input-error.js";
import { MAX_BYTES } from "./limits.js";

/** The files in a gzipped tar archive, by their paths below its one folder. Nothing is written. */
export async function filesInArchive(
  archive: Uint8Array,
  label: string,
): Promise<Map<string, Uint8Array>> {
  const { Parser } = await import("tar");
  const files = new Map<string, Uint8Array>();
  try {
    await new Promise((resolve, reject) => {
      const parser = new Parser({ strict: true }).on("error", reject).on("end", resolve);
      parser.on("entry", (entry) => {
        const steps: string[] = entry.path.split(/[/\\]/).slice(1);
        const isWanted = entry.type === "File" && steps.length > 0 && !steps.includes("..");
        const chunks: Buffer[] = [];
        entry.on("data", (chunk: Buffer) => chunks.push(chunk));
        if (isWanted) entry.on("end", () => files.set(steps.join("/"), Buffer.concat(chunks)));
      });
      parser.end(gunzipSync(archive, { maxOutputLength: MAX_BYTES }));
    });
  } catch (error) {
    throw new InputError(`cannot unpack ${label}: ${(error as Error).message}`);
  }
  return files;
}
