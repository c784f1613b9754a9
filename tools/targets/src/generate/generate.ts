import { packagesOf } from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import { compact } from "@kindsmith/core/model/compact";
import type { FileChange } from "@kindsmith/core/output/owned-folder";
import { changesTo } from "@kindsmith/core/output/package-folder";
import { type Transaction, transact } from "@kindsmith/core/output/transaction";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { PackagePlan, Target } from "../kit/target.js";
import type { GenerateOptions } from "./options.js";
import { filesOf, type PlannedPackage, planPackages } from "./plan.js";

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
  const changes: FileChange[][] = [];
  for (const each of planned) {
    options.onProgress?.(`Generating ${each.plan.name}`);
    changes.push(changesTo({ folder: each.folder, files: await filesOf(each) }, transaction));
  }
  options.onProgress?.(`${options.check ? "Comparing with" : "Writing"} the packages`);
  const entries = new Map(planned.map(({ entry, plan }) => [entry, plan.apis]));
  return {
    apis: [...entries].flatMap(([entry, apis]) =>
      apis.map(({ prefix, api }) => ({
        prefix,
        kubernetes: api.kubernetes,
        kinds: api.kinds.filter((kind) => !kind.listOf).length,
        ...compact({ package: entry }),
      })),
    ),
    packages: planned.map(({ folder, target, plan }, index) => ({
      target: target.name,
      name: plan.name,
      folder,
      changes: changes[index] ?? [],
      ...compact({ note: noteOnCrds(target, plan) }),
    })),
  };
}

const TARGETS_WITH_CRDS = ["models", "pulumi"];

function noteOnCrds(target: Target, { name, apis: [own] }: PackagePlan): string | undefined {
  if (!own?.whyCrdsAreMissing || !TARGETS_WITH_CRDS.includes(target.name)) return undefined;
  const lack = own.crds ? `${name}/crds leaves out some kinds` : `${name} has no crds subpath`;
  return `${lack}, because ${own.whyCrdsAreMissing}.`;
}
