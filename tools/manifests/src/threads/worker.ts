// The program of a thread that reads and checks a share of the files.
import { parentPort } from "node:worker_threads";
import { readBytes } from "@kindsmith/core/sources/io/files";
import type { CustomKinds } from "../catalog.js";
import { FileChecker, type FileReport } from "../file-checker.js";
import type { ManifestFile } from "../files.js";
import { survey } from "../survey.js";
import { NEEDS_CUSTOM_KINDS, type Order } from "./messages.js";

const surveyed = new Map<string, ManifestFile>();
const onDisk = (file: string): ManifestFile => ({ file, read: () => readBytes(file) });
// Copying many small objects takes longer than writing and parsing their JSON.
const answer = (value: unknown) => parentPort?.postMessage(JSON.stringify(value));

let checker: FileChecker;
let custom: Promise<CustomKinds> | undefined;
let giveCustom: (kinds: CustomKinds) => void;

function loadCustom(): Promise<CustomKinds> {
  custom ??= new Promise((resolve) => {
    giveCustom = resolve;
    parentPort?.postMessage(NEEDS_CUSTOM_KINDS);
  });
  return custom;
}

async function obey(order: Order): Promise<void> {
  if ("survey" in order) {
    for (const file of order.survey) surveyed.set(file, onDisk(file));
    answer(survey(order.survey.map((file) => surveyed.get(file) as ManifestFile)));
  } else if ("targets" in order) {
    checker = new FileChecker(order.targets, loadCustom, order.options);
  } else if ("check" in order) {
    const reports: FileReport[] = [];
    for (const { file, foundIn } of order.check) {
      const { read } = surveyed.get(file) ?? onDisk(file);
      reports.push(await checker.check({ file, foundIn, read }));
    }
    answer(reports);
  }
}

let queue = Promise.resolve();
parentPort?.on("message", (order: Order) => {
  if ("custom" in order) giveCustom(order.custom);
  else queue = queue.then(() => obey(order));
});
