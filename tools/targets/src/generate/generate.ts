import { packagesOf } from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import { groupBy } from "@kindsmith/core/model/collections";
import { compact } from "@kindsmith/core/model/compact";
import type { FileChange } from "@kindsmith/core/output/owned-folder";
import { type Transaction, transact } from "@kindsmith/core/output/transaction";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import { updatePackage } from "./contents.js";
import { checkGroups } from "./editions.js";
import type { GenerateOptions } from "./options.js";
import { type PlannedPackage, planPackages } from "./plan.js";

const TARGETS_WITH_CRDS = ["models", "pulumi"];

export interface GeneratedPackage {
  target: string;
  name: string;
  folder: string;
  /** The files that were written or removed; with `check`, those that would be. */
  changes: FileChange[];
  /** Why the package has no `crds` subpath, or one that lacks some of its kinds. */
  note?: string;
}

export interface GenerateResult {
  /** Each API in the packages. */
  apis: {
    /** Its subpath, such as `v1.34`, or an empty string for the package's root. */
    prefix: string;
    /** The minor that it describes, or that its CRDs take `ObjectMeta` from. */
    kubernetes?: string;
    /** How many kinds it has, counting each version and no lists. */
    kinds: number;
    /** The entry of `packages` that it belongs to, if it does. */
    package?: string;
  }[];
  packages: GeneratedPackage[];
  /** The folders of a split entry's groups that no source has any more. They are left in place. */
  retired: string[];
}

/**
 * Writes one ready package per target, as `kindsmith generate` does. A failure leaves all earlier
 * output as it was. With a config's `file`, remote sources that have no pins yet get them.
 *
 * @throws {@link InputError} for a source that cannot be read, or a user's file in the way
 */
export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  if (packagesOf(options).length === 0) throw new InputError("no API is named");
  const lock = new Lock(options.file);
  return writeWithPins(await planPackages(options, lock), options, lock, false);
}

/** Writes the packages and the lock together, or neither. */
export function writeWithPins(
  planned: PlannedPackage[],
  options: Observer & { check?: boolean },
  lock: Lock,
  isWhole: boolean,
): Promise<GenerateResult> {
  if (options.check) return writePlanned(planned, options);
  return transact(async (transaction) => {
    const result = await writePlanned(planned, options, transaction);
    lock.save(isWhole, transaction);
    return result;
  });
}

/** @param transaction one that the packages are to be part of; without it, they get their own */
export async function writePlanned(
  planned: PlannedPackage[],
  options: Observer & { check?: boolean },
  transaction?: Transaction,
): Promise<GenerateResult> {
  if (!transaction && !options.check) return transact((own) => writePlanned(planned, options, own));
  const packages: GeneratedPackage[] = [];
  for (const each of planned) {
    const { folder, target, plan } = each;
    const place = planned.length > 1 ? ` (${packages.length + 1} of ${planned.length})` : "";
    options.onProgress?.(`Generating ${plan.name}${place}`);
    const changes = await updatePackage(each, options, transaction);
    packages.push({
      target: target.name,
      name: plan.name,
      folder,
      changes,
      ...compact({ note: noteOnCrds(each) }),
    });
  }
  const apis = [...groupBy(planned, ({ entry }) => entry)].flatMap(([entry, all]) =>
    apisOf(all, options).map((api) => ({ ...api, ...compact({ package: entry }) })),
  );
  options.onProgress?.(`${options.check ? "Comparing with" : "Writing"} the packages`);
  return { apis, packages, retired: [...new Set(planned.flatMap(({ retired = [] }) => retired))] };
}

/** @param packages those of one entry, which has the same APIs for each target */
function apisOf(packages: PlannedPackage[], observer: Observer): GenerateResult["apis"] {
  const target = packages.at(-1)?.target;
  const own = packages.filter((each) => each.target === target && (each.group || !each.plan.base));
  const groups = own.flatMap((each) => each.groups ?? []);
  if (groups.length > 0) checkGroups(groups, observer);
  const parts = [
    ...groups.map((group) => ({
      prefix: "",
      kubernetes: group.kubernetes,
      kinds: group.facts().kinds,
    })),
    ...own
      .flatMap(({ plan, groups }) => plan.apis.slice(groups ? 1 : 0))
      .map(({ prefix, api }) => ({
        prefix,
        kubernetes: api.kubernetes,
        kinds: api.kinds.filter((kind) => !kind.listOf).length,
      })),
  ];
  return [...groupBy(parts, ({ prefix }) => prefix)].map(([prefix, all]) => ({
    prefix,
    kubernetes: all[0]?.kubernetes,
    kinds: all.reduce((sum, { kinds }) => sum + kinds, 0),
  }));
}

function noteOnCrds({ target, plan, groups }: PlannedPackage): string | undefined {
  const facts =
    groups?.map((group) => group.facts()) ??
    plan.apis.map(({ crds, whyCrdsAreMissing }) => ({ hasCrds: !!crds, whyCrdsAreMissing }));
  const why = facts.find(({ whyCrdsAreMissing }) => whyCrdsAreMissing)?.whyCrdsAreMissing;
  if (!why || !TARGETS_WITH_CRDS.includes(target.name)) return undefined;
  const lack = facts.some(({ hasCrds }) => hasCrds)
    ? "/crds leaves out some kinds"
    : " has no crds subpath";
  return `${plan.name}${lack}, because ${why}.`;
}
