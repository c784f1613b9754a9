// An operator for the Databases of crd.yaml, in all namespaces. Run as many replicas as you like.
import { connect, controller } from "@kindsmith/models/client";
import { V1Deployment } from "@kindsmith/models/v1.34/apps/v1";
import { V1Database } from "#database";
import { reconcile } from "./reconcile.js";

const shutdown = new AbortController();
process.once("SIGTERM", () => shutdown.abort());

await controller(await connect({ fieldManager: "database-operator" }), V1Database, {
  owns: [V1Deployment],
  lease: `${process.env.POD_NAMESPACE ?? "default"}/database-operator`,
  signal: shutdown.signal,
  reconcile,
});
