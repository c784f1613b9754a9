import {
  type CrdManifest,
  esmDeclarations,
  ModuleFile,
  type OutputFile,
  parsedJson,
} from "../kit/index.js";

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
export function crdsModule(crds: CrdManifest[]): OutputFile[] {
  const declarations = new ModuleFile(PATH, "d.ts");
  declarations.add(DECLARATIONS);
  const commonJs = new ModuleFile(PATH, "js");
  commonJs.add("exports.crds = [");
  for (const crd of crds) commonJs.add(`  ${parsedJson(crd)},`);
  commonJs.add("];");
  // CRDs run to megabytes, so the ES module takes them from the other file.
  const esm = new ModuleFile(PATH, "mjs");
  esm.reexport({ package: "./crds.js" }, ["crds"]);
  return [declarations.render(), esmDeclarations(PATH), commonJs.render(), esm.render()];
}
