"""Times a module's Certificate in a fresh process: from its import to the first, and 5,000 more."""

import json
import sys
from importlib import import_module
from time import process_time


def certificate(number):
    return {
        "apiVersion": "cert-manager.io/v1",
        "kind": "Certificate",
        "metadata": {"name": f"web-{number}", "namespace": "shop", "labels": {"app": "web"}},
        "spec": {
            "secretName": f"web-{number}-tls",
            "dnsNames": ["example.com", "www.example.com"],
            "duration": "2160h",
            "issuerRef": {"name": "ca", "kind": "ClusterIssuer"},
            "privateKey": {"algorithm": "ECDSA", "size": 256},
            "usages": ["server auth", "digital signature"],
        },
    }


objects = [certificate(number) for number in range(5000)]
marks = [process_time()]
model = import_module(sys.argv[1]).Certificate
model.model_validate(objects[0])
marks.append(process_time())
models = [model.model_validate(each) for each in objects]
marks.append(process_time())
written = [each.model_dump(mode="json", by_alias=True, exclude_unset=True) for each in models]
marks.append(process_time())
assert written == objects
print(json.dumps([(marks[step + 1] - marks[step]) * 1000 for step in range(3)]))
