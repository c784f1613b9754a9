import type { Api, Edition } from "../kit/index.js";
import { type GoStruct, layOut } from "./layout.js";

/** A generated package, in the form in which an example looks things up. */
export interface IndexedPackage {
  /** By name. */
  structs: Map<string, GoStruct>;
  /** The name of each kind's struct, by the id of its type. */
  kinds: Map<string, string>;
  /** The name of each constant, by its type's name and its value, with a space between them. */
  constants: Map<string, string>;
}

const known = new WeakMap<Api, Map<string, IndexedPackage>>();

/** An edition's generated packages by group version. An embedded minor has none. */
export function packagesOf({ api, prefix }: Edition): Map<string, IndexedPackage> {
  if (prefix) return new Map();
  if (!known.has(api)) {
    known.set(api, new Map(layOut(api).map(({ module, structs }) => [module, indexOf(structs)])));
  }
  return known.get(api) as Map<string, IndexedPackage>;
}

function indexOf(structs: GoStruct[]): IndexedPackage {
  const constants = structs
    .flatMap(({ enums }) => enums)
    .flatMap((type) =>
      type.constants.map(({ name, value }) => [`${type.name} ${value}`, name] as const),
    );
  return {
    structs: new Map(structs.map((struct) => [struct.name, struct])),
    kinds: new Map(structs.flatMap(({ kind, name }) => (kind ? [[kind.type, name]] : []))),
    constants: new Map(constants),
  };
}
