"""Sends and reads pydantic models with the official client and with kr8s."""

import os

import kr8s
from kubernetes import client, config
from shop_models.example_com.v1 import Database, DatabaseSpec, DatabaseSpecTolerations
from shop_models.meta.v1 import ObjectMeta
from shop_models.v1_34.core.v1 import ConfigMap

# The client has no annotations for this one function.
config.load_kube_config(os.environ["KUBECONFIG"])  # type: ignore[no-untyped-call]

settings = ConfigMap.model_validate({"metadata": {"name": "models"}, "data": {"by": "client"}})
body = client.V1ConfigMap.model_validate(settings.to_dict())
settings = ConfigMap.read(client.CoreV1Api().create_namespaced_config_map("default", body))
print(settings.data)

settings.data = {"by": "kr8s"}
remote = kr8s.objects.ConfigMap(settings, api=kr8s.api(kubeconfig=os.environ["KUBECONFIG"]))
remote.patch(settings.to_dict())  # pyright: ignore[reportUnknownMemberType]
print(ConfigMap.read(remote).data)

forever = DatabaseSpecTolerations(toleration_seconds=2**63 - 1)
database = Database(
    metadata=ObjectMeta(name="models"),
    spec=DatabaseSpec(image="postgres", tolerations=[forever]),
)
custom = client.CustomObjectsApi()
collection = (Database.GROUP, Database.VERSION, "default", Database.PLURAL)
database = Database.read(custom.create_namespaced_custom_object(*collection, database.to_dict()))
database.spec.replicas = 3
answer = custom.replace_namespaced_custom_object(*collection, "models", database.to_dict())
database = Database.read(answer)
print(database.spec.replicas, database.spec.tolerations == [forever], database.to_dict() == answer)
