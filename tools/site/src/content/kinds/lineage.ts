import type { Field, Kind, TypeDef } from "@kindsmith/core/model/api";
import { leafOf } from "@kindsmith/core/model/query";
import type { Edition } from "../site";
import { kindIn } from "./catalog";

/** A field in every edition, with its own type in each. */
export interface FieldLineage {
  selves: (Field | undefined)[];
  inner: Lineage;
}

/**
 * The type at one field path in every edition. History follows the path and not the type's name,
 * so a renamed or shared type makes no false entry. All editions' pages share one object for a
 * place, or the work would grow as the square of their number.
 */
export class Lineage {
  private static readonly known = new WeakMap<Edition[], Map<string, Lineage>>();
  private byName?: Map<string, FieldLineage>;

  private constructor(
    readonly id: number,
    readonly editions: Edition[],
    readonly types: (TypeDef | undefined)[],
  ) {}

  static ofKind(editions: Edition[], kind: Kind): Lineage {
    const types = editions.map((each) => kindIn(each, kind) && each.api.types[kind.type]);
    return Lineage.of(editions, types);
  }

  private static of(editions: Edition[], types: Lineage["types"]): Lineage {
    const known = Lineage.known.get(editions) ?? new Map<string, Lineage>();
    const key = types.map((type) => type?.id).join();
    const lineage = known.get(key) ?? new Lineage(known.size, editions, types);
    Lineage.known.set(editions, known.set(key, lineage));
    return lineage;
  }

  /** Each field that any edition has here. */
  get fields(): Map<string, FieldLineage> {
    if (this.byName) return this.byName;
    const { editions, types } = this;
    const fields = types.map((type) => new Map(type?.fields.map((field) => [field.name, field])));
    this.byName = new Map();
    for (const name of new Set(fields.flatMap((each) => [...each.keys()]))) {
      const selves = fields.map((each) => each.get(name));
      const inner = selves.map((self, index) => {
        const leaf = self && leafOf(self.shape);
        return leaf?.type === "ref" ? editions[index]?.api.types[leaf.id] : undefined;
      });
      this.byName.set(name, { selves, inner: Lineage.of(editions, inner) });
    }
    return this.byName;
  }
}
