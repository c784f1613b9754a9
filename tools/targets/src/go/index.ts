import { defineTarget, InputError, type OutputFile } from "../kit/index.js";
import { applyConfigurations, applyFile } from "./apply.js";
import { declareJsonMethods, declareStruct } from "./declarations.js";
import { declareDeepCopy } from "./deep-copy.js";
import { example, whyNoExample } from "./example.js";
import { GoFile } from "./go-file.js";
import { innermost } from "./go-types.js";
import { type GoPackage, layOut, ownApi } from "./layout.js";
import { goModulePath, packageName } from "./names.js";
import { moduleFiles, readme } from "./packaging.js";
import { declareScheme } from "./scheme.js";
import { hasJsonMethods } from "./struct-fields.js";
import { surface } from "./surface.js";

/** A Go module with a package for each group version. It needs only `k8s.io/apimachinery`. */
export const target = defineTarget({
  name: "go",
  holds: "types",
  options: {
    "go-module": {
      description: "The module's path, if it is not the repository's and then its folder.",
    },
  },
  emit(plan) {
    const modulePath = goModulePath(plan);
    const packages = layOut(ownApi(plan));
    refuseImportCycles(packages);
    return [
      ...moduleFiles(plan),
      ...packages.flatMap((each) => filesOf(modulePath, each)),
      ...[...applyConfigurations(packages)].flatMap((each) => applyFile(modulePath, ...each)),
    ];
  },
  packaging: (plan) => [readme(plan)],
  surface,
  example,
  whyNoExample,
});

function filesOf(modulePath: string, { module, structs }: GoPackage): OutputFile[] {
  const newFile = () => new GoFile(modulePath, module);
  const [types, copies, json, scheme] = [newFile(), newFile(), newFile(), newFile()];
  for (const struct of structs) {
    declareStruct(types, struct);
    declareDeepCopy(copies, struct);
    if (hasJsonMethods(struct)) declareJsonMethods(json, struct.name);
  }
  declareScheme(scheme, structs);
  return [
    ...types.render("types.go", `// Package ${packageName(module)} has the types of ${module}.\n`),
    ...copies.render("deepcopy.go"),
    ...json.render("json.go"),
    ...scheme.render("register.go"),
  ];
}

/** CRDs never refer to each other, but the definitions of an OpenAPI document can. */
function refuseImportCycles(packages: GoPackage[]): void {
  const imports = new Map(
    packages.map(({ module, structs }) => {
      const used = structs.flatMap(({ fields }) =>
        fields.map(({ type }) => innermost(type).module),
      );
      return [module, new Set(used.filter((other) => other !== undefined && other !== module))];
    }),
  );
  for (const [module, direct] of imports) {
    const reached = new Set(direct);
    for (const other of reached) {
      const next = imports.get(other as string) ?? new Set<string>();
      if (next.has(module)) {
        throw new InputError(
          `the types of ${module} and ${other} use each other, and Go packages cannot import each other`,
        );
      }
      for (const each of next) reached.add(each);
    }
  }
}
