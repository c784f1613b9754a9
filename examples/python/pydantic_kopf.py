"""An operator that gives each new Database a status, with pydantic models."""

from typing import Any

import kopf
from shop_models.example_com.v1 import Database, DatabaseStatus

kopf.on.login()(kopf.login_with_kubeconfig)


@kopf.on.create(Database.GROUP, Database.VERSION, Database.PLURAL)
def created(body: kopf.Body, patch: kopf.Patch, **_: Any) -> None:
    status = DatabaseStatus(phase="Pending", replicas=Database.read(body).spec.replicas)
    patch.status.update(status.to_dict())
