// Gathers the declarations of the library and the kit, so that they import no other workspace.
import { fileURLToPath } from "node:url";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import { distOf } from "../../../scripts/workspaces.mjs";

// Files that are found through node_modules would each get a compiler run of their own.
const paths = Object.fromEntries(
  ["core", "manifests", "targets", "release", "site"].map((name) => [
    `@kindsmith/${name}/*`,
    [fileURLToPath(new URL("../src/*", distOf(name)))],
  ]),
);

const declarations = await rollup({
  input: {
    index: "src/index.ts",
    target: fileURLToPath(import.meta.resolve("@kindsmith/targets/kit/index")),
  },
  external: [/^node:/],
  plugins: [
    dts({
      tsconfig: "../tsconfig.json",
      respectExternal: true,
      compilerOptions: { preserveSymlinks: false, incremental: false, noCheck: true, paths },
    }),
  ],
});
await declarations.write({ dir: "dist", chunkFileNames: "shared.d.ts" });
