import { InputError } from "../../input-error.js";
import type { Command } from "../command.js";

export const command: Command = {
  help: "",
  run: () => Promise.reject(new InputError("this command is not written yet")),
};
