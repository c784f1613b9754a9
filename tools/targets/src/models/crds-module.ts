import { crdList, crdsByGroup, joinedCrdLists } from "../crd-lists.js";
import { type CrdManifest, esmDeclarations, ModuleFile, type OutputFile } from "../kit/index.js";

const PATH = "dist/crds";

const DECLARATIONS = `/** A CustomResourceDefinition as plain JSON, with the field names of the wire. */
export interface Crd {
  apiVersion: "apiextensions.k8s.io/v1";
  kind: "CustomResourceDefinition";
  metadata: {
    name: string;
    labels?: { [key: string]: string };
    annotations?: { [key: string]: string };
  };
  spec: {
    group: string;
    names: { kind: string; plural: string; [key: string]: any };
    scope: "Namespaced" | "Cluster";
    versions: { name: string; served: boolean; storage: boolean; [key: string]: any }[];
    [key: string]: any;
  };
}
/** The CRDs that this package's classes were made from, in order of name. */
export declare const crds: Crd[];`;

/** The `crds` subpath. No other module imports it, so only its users load the CRDs. */
export function allCrdsModule(crds: CrdManifest[]): OutputFile[] {
  const declarations = new ModuleFile(PATH, "d.ts");
  declarations.add(DECLARATIONS);
  const groups = crdsByGroup(crds).map(([group]) => ({ file: `${PATH}/${group}` }));
  return withCode(declarations, (file) => joinedCrdLists(file, groups));
}

/** The subpaths `crds/<group>`. */
export function groupCrdsModules(crds: CrdManifest[]): OutputFile[] {
  return crdsByGroup(crds).flatMap(([group, own]) => {
    const declarations = new ModuleFile(`${PATH}/${group}`, "d.ts", ["crds"]);
    declarations.add("/** The CRDs of this group, in order of name. */");
    declarations.add(`export declare const crds: ${declarations.symbol({ file: PATH }, "Crd")}[];`);
    return withCode(declarations, () => crdList(own));
  });
}

function withCode(declarations: ModuleFile, list: (file: ModuleFile) => string): OutputFile[] {
  const { path } = declarations;
  const commonJs = new ModuleFile(path, "js");
  commonJs.add(`exports.crds = ${list(commonJs)};`);
  // CRDs run to megabytes, so the ES module takes them from the other file.
  const esm = new ModuleFile(path, "mjs");
  esm.reexport({ package: `./${path.split("/").at(-1)}.js` }, ["crds"]);
  return [declarations.render(), esmDeclarations(path), commonJs.render(), esm.render()];
}
