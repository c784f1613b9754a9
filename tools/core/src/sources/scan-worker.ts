// The program of a thread that finds the groups in a source's files.
import { answerJobs } from "../workers.js";
import { type FileOnDisk, parseFile, readUnchanged } from "./scanned-file.js";

void answerJobs((file: FileOnDisk) => parseFile(readUnchanged(file), file.name).contents);
