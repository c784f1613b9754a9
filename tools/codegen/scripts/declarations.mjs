// Gathers the declarations of the library and the kit, so that they import no other workspace.
import { fileURLToPath } from "node:url";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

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
      compilerOptions: { preserveSymlinks: false, incremental: false, noCheck: true },
    }),
  ],
});
await declarations.write({ dir: "dist", chunkFileNames: "shared.d.ts" });
