import { type ParseArgsConfig, parseArgs } from "node:util";
import { InputError } from "@kindsmith/core/input-error";
import type { ExitStatus } from "@kindsmith/core/run-program";
import { didYouMean } from "@kindsmith/core/suggest";

export interface Command {
  /** The text of `--help`: usage, options and examples. */
  help: string;
  run(args: string[]): Promise<ExitStatus>;
}

type Options = NonNullable<ParseArgsConfig["options"]>;

/** Reads a command's arguments. An unknown or incomplete option is an `InputError`. */
export function parseArguments<T extends Options>(
  command: string,
  args: string[],
  options: T,
): ReturnType<typeof parseArgs<{ options: T; allowPositionals: true; strict: true }>> {
  try {
    return parseArgs({ args, options, allowPositionals: true, strict: true });
  } catch (error) {
    const [cause] = (error as Error).message.split(/\.\s/);
    const unknown = /^Unknown option '(.*)'$/.exec(cause ?? "")?.[1];
    // With one dash, `-format` is read as several short options, and only the first is named.
    const typed = unknown && args.find((each) => each.startsWith(unknown))?.split("=")[0];
    const flags = [...Object.keys(options), "help"].map((name) => `--${name}`);
    const suggestion = typed ? didYouMean(typed, flags) : "";
    throw new InputError(`${cause}${suggestion || `; see kindsmith ${command} --help`}`);
  }
}

/** An option's value, which must be one of `choices`. */
export function choiceOf<T extends string>(
  option: string,
  value: string,
  choices: readonly T[],
): T {
  if (choices.includes(value as T)) return value as T;
  const cause = `--${option} takes ${choices.join(", ")}, not ${JSON.stringify(value)}`;
  throw new InputError(cause + didYouMean(value, choices));
}

/** The value of `--kubernetes`, which may be written as kubectl prints it: `v1.34.2`. */
export function minorIn(value: string | undefined): string | undefined {
  return value?.replace(/^v?(1\.\d+)(\.\d+.*)?$/, "$1");
}

/** The name and the value in `--option NAME=VALUE`. */
export function settingIn(option: string): [string, string] {
  const equals = option.indexOf("=");
  if (equals > 0) return [option.slice(0, equals), option.slice(equals + 1)];
  throw new InputError(`--option takes NAME=VALUE, not ${JSON.stringify(option)}`);
}
