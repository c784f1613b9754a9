// Runs one TypeDoc job in a process of its own, whose memory is freed when it ends.
import { writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { reflect } from "../content/reference/reflect";

const { job, key, output } = JSON.parse(await text(process.stdin));
writeFileSync(output, JSON.stringify({ key, modules: await reflect(job) }));
