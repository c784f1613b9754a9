"""Reads JSON lines of a module's name and an object, and prints what a model makes of each."""

import json
import sys
from importlib import import_module

from pydantic import ValidationError

for line in sys.stdin:
    module, value = json.loads(line)
    model = getattr(import_module(module), value["kind"])
    text = json.dumps(value)
    # Unlike ==, the text tells 1 from 1.0 and from true.
    expected = json.dumps(value, sort_keys=True)

    def is_equal(result):
        written = [result.to_dict(), json.loads(result.model_dump_json())]
        return all(json.dumps(each, sort_keys=True) == expected for each in written)  # noqa: B023

    if not is_equal(model.read(value)):
        print("changed by read")
        continue
    try:
        results = [model.model_validate(value), model.model_validate_json(text)]
        print("same" if all(map(is_equal, results)) else "changed")
    except ValidationError as error:
        print("refused", [(each["loc"], each["type"]) for each in error.errors()])
