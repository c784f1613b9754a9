import { convert, type Stored } from "@kindsmith/models";
import {
  addFinalizer,
  findCondition,
  hasFinalizer,
  nextCondition,
  ownerReference,
  type ReconcileContext,
  removeFinalizer,
} from "@kindsmith/models/client";
import { V1Deployment } from "@kindsmith/models/v1.34/apps/v1";
import { V1ResourceRequirements, V1Toleration } from "@kindsmith/models/v1.34/core/v1";
import { V1Database } from "#database";

const FINALIZER = "example.com/stop-database";
const DATABASE_LABEL = "example.com/database";

/** Makes the cluster match one Database. Running it again changes nothing. */
export async function reconcile(
  database: Stored<V1Database>,
  { client, event }: ReconcileContext,
): Promise<void> {
  const { name, namespace, deletionTimestamp } = database.metadata;
  const databases = client.resource(V1Database, { namespace });
  const deployments = client.resource(V1Deployment, { namespace });

  if (deletionTimestamp) {
    if (!hasFinalizer(database, FINALIZER)) return;
    // The garbage collector would remove it later. This is where a last backup would be taken.
    await deployments.delete(name, { ignoreNotFound: true });
    await databases.update(database, (latest) => removeFinalizer(latest, FINALIZER));
    return;
  }
  if (!hasFinalizer(database, FINALIZER)) {
    await databases.update(database, (latest) => addFinalizer(latest, FINALIZER));
  }

  const { image, replicas = 1, resources, tolerations } = database.spec;
  const labels = { [DATABASE_LABEL]: name };
  const deployment = await deployments.apply(
    {
      metadata: { name, labels, ownerReferences: [ownerReference(database)] },
      spec: {
        replicas,
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: {
            containers: [
              { name: "database", image, resources: convert(V1ResourceRequirements, resources) },
            ],
            tolerations: convert(V1Toleration, tolerations),
          },
        },
      },
    },
    { force: true },
  );

  const running = deployment.status?.readyReplicas ?? 0;
  const ready = isRolledOut(deployment);
  const condition = nextCondition(database, {
    type: "Ready",
    status: ready ? "True" : "False",
    reason: ready ? "Running" : "Starting",
    message: ready ? `${running} of ${replicas} replicas are ready` : "A rollout is under way",
  });
  await databases.applyStatus(
    {
      metadata: { name },
      status: { phase: ready ? "Ready" : "Pending", replicas: running, conditions: [condition] },
    },
    { force: true },
  );
  if (findCondition(database, "Ready")?.status !== condition.status) {
    await event({ reason: condition.reason, message: condition.message });
  }
}

/** Whether all pods are of the latest spec, and ready. During a rollout, old pods are ready too. */
function isRolledOut({ metadata, spec, status }: Stored<V1Deployment>): boolean {
  const counts = [status?.replicas, status?.updatedReplicas, status?.readyReplicas];
  return (
    status?.observedGeneration === metadata.generation &&
    counts.every((count = 0) => count === spec?.replicas)
  );
}
