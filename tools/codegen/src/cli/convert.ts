import { findConfig } from "@kindsmith/core/config/find";
import { DEFAULT_NAME } from "@kindsmith/core/config/packages";
import { InputError } from "@kindsmith/core/input-error";
import { DEFAULT_MINOR } from "@kindsmith/core/sources/snapshot/embedded";
import { convertFiles } from "@kindsmith/targets/convert/files";
import { type Command, minorIn, parseArguments, settingIn } from "./command.js";
import { Output, writeError } from "./output.js";
import { withProgress } from "./progress.js";

export const command: Command = {
  help: `Writes manifests as a typed program, and prints it.

Usage: kindsmith convert FILE… --to TARGET [OPTIONS]

FILE is a YAML or JSON file, a folder, or - for standard input. The manifests
are checked first, as by validate. CRDs among them and in the config are used
for the objects of their kinds.

Options:
  --to TARGET           models, pulumi, go, python, pydantic, or a target of your own
  --crd API             More CRDs: a file, a folder, a URL or a snapshot.
                        May be repeated.
  --kubernetes MINOR    The minor of the built-in kinds. By default the
                        config's, or else ${DEFAULT_MINOR}.
  --name NAME           The generated package that has the custom kinds. By
                        default the config's, or else ${DEFAULT_NAME}.
  --option NAME=VALUE   An option that it was generated with, such as
                        go-module. May be repeated.
  --config FILE         Use this config in place of the nearest one

Examples:
  kindsmith convert deployment.yaml --to go > manifests.go
  kindsmith convert ./manifests --to pulumi --crd ./crds --name @acme/apis
  helm template ./chart | kindsmith convert - --to models

Exit status: 0 for a program, 1 if a manifest is invalid or of an unknown kind,
2 if an input cannot be read or the target cannot hold an object.
`,

  async run(args) {
    const { values, positionals: paths } = parseArguments("convert", args, {
      to: { type: "string" },
      crd: { type: "string", multiple: true, default: [] },
      kubernetes: { type: "string" },
      name: { type: "string" },
      option: { type: "string", multiple: true, default: [] },
      config: { type: "string" },
    });
    // An empty value is most often a shell variable that was not set.
    for (const [option, value] of Object.entries(values)) {
      if ([value].flat().includes("")) throw new InputError(`--${option} is empty`);
    }
    const help = "see kindsmith convert --help";
    if (paths.length === 0) {
      throw new InputError(`name a file, a folder, or - for standard input; ${help}`);
    }
    if (!values.to) throw new InputError(`--to is required, as in --to models; ${help}`);
    if (paths.includes("-") && values.crd.includes("-")) {
      throw new InputError("only one of FILE and --crd can be standard input");
    }
    const config = await findConfig(values.config);
    const options = {
      config,
      target: values.to,
      crds: values.crd,
      kubernetes: minorIn(values.kubernetes) ?? config?.kubernetes ?? DEFAULT_MINOR,
      name: values.name,
      options: Object.fromEntries(values.option.map(settingIn)),
    };
    const { findings, program, status } = await withProgress((observer) =>
      convertFiles(paths, { ...options, ...observer }),
    );
    writeError(findings);
    const output = new Output();
    await output.write(program);
    await output.flush();
    return status;
  },
};
