// What we know of the server beyond its spec. `npm run specs` writes the tables that name minors.
import featureGates from "./feature-gates.json" with { type: "json" };
import lifecycles from "./lifecycles.json" with { type: "json" };
import requiredFields from "./required-fields.json" with { type: "json" };
import stillSent from "./still-sent.json" with { type: "json" };
import unlistedEnums from "./unlisted-enums.json" with { type: "json" };

type Table<T> = Record<string, T>;

/** By field and gate, the first and last embedded minor with that mark. */
export const FEATURE_GATES: Table<Table<string[]>> = featureGates;

/** By `apiVersion kind`, the minors in which it came and went. */
export const LIFECYCLES: Table<{
  since: string;
  removedIn?: string;
  deprecatedIn?: string;
  removalPlannedIn?: string;
}> = lifecycles;

/** By class, the fields where the server and the spec disagree on what a manifest must hold. */
export const REQUIRED_FIELDS: Record<
  "waived" | "demanded" | "mayBeEmpty",
  Table<string[]>
> = requiredFields;

/** By field, the first and last minor whose server sends it though the spec calls it optional. */
export const STILL_SENT: Table<string[]> = stillSent;

/** By class and field, the values of an enum that the server enforces and a spec lacks. */
export const UNLISTED_ENUMS: Table<Table<string[]>> = unlistedEnums;
