import { lstatSync } from "node:fs";
import { InputError } from "@kindsmith/core/input-error";
import { transact } from "@kindsmith/core/output/transaction";
import { printable } from "@kindsmith/core/printable";
import { takeSnapshot } from "@kindsmith/core/sources/cluster/take-snapshot";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { onFile, readBytes } from "@kindsmith/core/sources/io/files";
import { isSnapshot } from "@kindsmith/core/sources/snapshot/snapshot";
import { type Command, parseArguments } from "./command.js";
import { withProgress } from "./progress.js";

const HELP = `Saves a live cluster's API, CRDs included, to one compressed file. The same API gives the
same file. It holds no address, no credentials and none of the cluster's other objects.

Usage: kindsmith snapshot --out FILE [OPTIONS]

Options:
  --out FILE         The file to write; it may replace an earlier snapshot, and nothing else
  --kubeconfig FILE  The kubeconfig (default: the files in KUBECONFIG, or ~/.kube/config)
  --context NAME     The context (default: the current one)

Examples:
  kindsmith snapshot --context production --out production.json.gz
  kindsmith generate production.json.gz --out generated
  kindsmith diff production.json.gz 1.34
`;

export const command: Command = {
  help: HELP,
  async run(args) {
    const { values, positionals } = parseArguments("snapshot", args, {
      out: { type: "string" },
      kubeconfig: { type: "string" },
      context: { type: "string" },
    });
    const { out, ...cluster } = values;
    if (!out || out === "-" || positionals.length > 0) {
      throw new InputError("name the file to write with --out; see kindsmith snapshot --help");
    }
    if (!onFile(out, () => mayWrite(out))) {
      throw new InputError("this is no snapshot, and kindsmith will not overwrite it", {
        file: out,
      });
    }
    const bytes = await withProgress((observer) => takeSnapshot({ ...cluster, ...observer }));
    await transact((transaction) => transaction.write(out, bytes));
    process.stdout.write(`Wrote ${printable(out)} (${Math.ceil(bytes.length / 1000)} kB).\n`);
    return 0;
  },
};

function mayWrite(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return true;
  if (!stats.isFile()) return false;
  if (stats.size === 0) return true;
  try {
    return parseDocuments(readBytes(file), file).some(({ node }) => isSnapshot(node));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
