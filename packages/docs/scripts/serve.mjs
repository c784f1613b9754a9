// Serves a site that is already built: serve.mjs [--dir DIR] [--port N]
import { join } from "node:path";
import { parseArgs } from "node:util";

const codegen = import.meta.resolve("@kindsmith/codegen/package.json");
const { serveSite } = await import(new URL("dist/site-server.js", codegen).href);

try {
  const { dir, port } = parseArgs({
    options: {
      dir: { type: "string", default: join(import.meta.dirname, "../build") },
      port: { type: "string", default: process.env.PORT || "3000" },
    },
  }).values;
  console.log(`The site is at ${await serveSite(dir, Number(port), { onWarning: console.error })}`);
} catch (error) {
  console.error(`site: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 2;
}
