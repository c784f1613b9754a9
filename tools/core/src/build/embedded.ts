// build-embedded SPECS OUT [NAMES]
// Turns each snapshot into the models that `embeddedApi`, `embeddedSchemas` and `embeddedMetadata`
// load, in OUT, OUT-schemas and OUT-metadata, and checks what only the embedded snapshots must satisfy.
// Given NAMES, it writes the settled names there with the new ones added.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { InputError } from "../input-error.js";
import { assembleApi } from "../model/assemble.js";
import { nameBuiltInClasses, type SettledNames } from "../model/names/class-names.js";
import settledNames from "../model/names/settled-names.json" with { type: "json" };
import { LIST_META, OBJECT_META, reachableFrom, typeOf } from "../model/query.js";
import { applyFixups, FIXUPS } from "../model/server/fixups/index.js";
import { compareMinors } from "../model/versions.js";
import { runProgram } from "../run-program.js";
import { Node } from "../sources/io/node.js";
import { readSnapshot } from "../sources/snapshot/snapshot.js";

const [specs = "", out = "", settleInto] = process.argv.slice(2);

const withoutDescriptions = (key: string, value: unknown) =>
  key === "description" && typeof value === "string" ? undefined : value;

void runProgram(async () => {
  const minors = readdirSync(specs)
    .flatMap((file) => /^(1\.\d+)\.json\.gz$/.exec(file)?.[1] ?? [])
    .sort(compareMinors);
  const settled: SettledNames = structuredClone(settledNames);
  const idle = new Set(FIXUPS);
  for (const folder of [out, `${out}-schemas`, `${out}-metadata`]) {
    mkdirSync(folder, { recursive: true });
  }

  for (const minor of minors) {
    const file = join(specs, `${minor}.json.gz`);
    const api = readSnapshot(
      new Node(JSON.parse(gunzipSync(readFileSync(file)).toString()), { file }),
    );
    for (const fixup of applyFixups(api)) idle.delete(fixup);
    const types = Object.values(api.types);
    nameBuiltInClasses(types, settled);
    for (const { id, module, name, className } of types) {
      if (settled[module]?.[name]) continue;
      if (!settleInto)
        throw new InputError(`${id} has no settled name; run npm run specs`, { file });
      settled[module] = { ...settled[module], [name]: className };
    }
    writeFileSync(join(out, `${minor}.json.gz`), gzipSync(JSON.stringify(api)));
    const schemas = JSON.stringify({ ...api, operations: [] }, withoutDescriptions);
    writeFileSync(join(`${out}-schemas`, `${minor}.json.gz`), gzipSync(schemas));
    const borrowed = [...reachableFrom(api, [OBJECT_META, LIST_META])].map((id) => typeOf(api, id));
    const metadata = assembleApi({ kubernetes: api.kubernetes, types: borrowed });
    writeFileSync(join(`${out}-metadata`, `${minor}.json`), JSON.stringify(metadata));
  }

  for (const { name } of idle) {
    throw new InputError(`the fixup ${name} changes no embedded snapshot; remove it`);
  }
  if (settleInto) {
    const table = new Node(settled, { file: settleInto }).json();
    writeFileSync(settleInto, `${JSON.stringify(table, null, 2)}\n`);
  }
  return 0;
});
