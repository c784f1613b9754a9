import { build } from "esbuild";
import { root } from "./paths.js";

/** A program as one minified script for browsers. A Node built-in in it is an error. */
export async function bundle(contents, more) {
  const options = { bundle: true, minify: true, platform: "browser", format: "iife", write: false };
  const { outputFiles } = await build({
    ...options,
    ...more,
    stdin: { contents, resolveDir: root },
  });
  return outputFiles[0].text;
}
