import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageFolder } from "./requirements";

/** Lets code in `folder` import these packages, and says whether all of them are installed. */
export function linkPackages(folder: string, names: string[], from?: string): boolean {
  const linked = names.filter((name) => {
    const [target, link] = [packageFolder(name, from), join(folder, "node_modules", name)];
    if (target && !existsSync(link)) {
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(target, link, "junction");
    }
    return target;
  });
  return linked.length === names.length;
}

const PULUMI_NAMES = `export interface Input<T> {}
export interface Output<T> {}
export interface ID {}
export interface CustomResourceOptions {}
export interface ComponentResourceOptions {}
export declare class CustomResource {}
export declare class ComponentResource {}
`;

/**
 * Declares the names of Pulumi's SDK for TypeDoc, and gives the file. Without the SDK, TypeDoc would
 * call every input `any`. With it, it would load all of Pulumi's and Node's types for these few names.
 */
export function declarePulumi(folder: string): string {
  const sdk = join(folder, "node_modules/@pulumi/pulumi");
  mkdirSync(sdk, { recursive: true });
  writeFileSync(join(sdk, "package.json"), '{ "name": "@pulumi/pulumi", "types": "index.d.ts" }');
  writeFileSync(join(sdk, "index.d.ts"), PULUMI_NAMES);
  return join(sdk, "index.d.ts");
}
