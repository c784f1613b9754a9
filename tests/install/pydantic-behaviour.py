"""What a program sees of the models of pydantic.test.ts's Widget."""

import copy
import json
import pickle
import sys
import unittest
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import requires
from types import SimpleNamespace

from acme.acme_io import v1
from acme.v1_34.apiextensions_k8s_io.v1 import JSONSchemaProps
from acme.v1_34.core.v1 import ContainerPort, HTTPGetAction, Pod, PodList, Toleration
from newer.acme_io import v1 as v1_on_1_36
from pydantic import TypeAdapter, ValidationError, field_validator

WIDGET = {"apiVersion": "acme.io/v1", "kind": "Widget"}
WRONG = [
    {"mode": "new"},
    {"maxSize": 10},
    {"maxSize": 0},
    {"maxSize": "3"},
    {"read": 1},
    {"big": 2**53 + 3},
    {"small": 2**63},
    {"ratio": 0.25},
    {"step": 0.75},
    {"port": 0},
    {"port": "HTTP"},
    {"tags": ["a", "b", "c"]},
    {"tags": ["long"]},
    {"tags": [None]},
    {"labels": {}},
    {"part": {}},
    {"part": {"id": None}},
]
RIGHT = [
    {},
    {"mode": None, "maxSize": 9, "step": 0.5, "port": "http", "tags": ["😀😀"]},
    {"big": 2**53 + 1, "ratio": 2**63 - 1, "port": 1},
    {"small": 2**40, "port": 2**40},
    {"maxSize": 3.0, "labels": {"a": "b", "c": None}},
    {"newer": {"deep": [None, 1.5]}, "part": {"id": "a", "newer": None}},
    {"open": {"max_size": "any"}},
    {"open": {"max_size": None, "maxSize": 1, "self": 2, "model_dump": 3}},
    {"json": "a", "list": ["b"], "read": True, "podIPs": "c", "pod_ips": "d", "huge": "é"},
]


class Models(unittest.TestCase):
    def assert_kept(self, model, value):
        expected = json.dumps(value, sort_keys=True)
        for each in [model, copy.deepcopy(model), pickle.loads(pickle.dumps(model))]:
            for written in [each.to_dict(), each.model_dump(), json.loads(each.model_dump_json())]:
                self.assertEqual(json.dumps(written, sort_keys=True), expected)

    def test_the_wheel_asks_for_pydantic(self):
        self.assertEqual(requires("acme"), ["pydantic>=2.13,<3"])

    def test_a_kind_loads_without_the_others(self):
        self.assertIn("Gadget", dir(v1))
        self.assertEqual(v1.Widget.PLURAL, "widgets")
        self.assertNotIn("acme.acme_io.v1._gadget", sys.modules)

    def test_what_the_server_accepts_is_kept(self):
        for spec in RIGHT:
            with self.subTest(spec):
                value = {**WIDGET, "spec": spec}
                self.assert_kept(v1.Widget.model_validate(value), value)
                self.assert_kept(v1.Widget.model_validate_json(json.dumps(value)), value)

    def test_a_fault_is_refused_when_built_and_kept_when_stored(self):
        for spec in WRONG:
            with self.subTest(spec):
                self.assertRaises(ValidationError, v1.WidgetSpec, **spec)
                self.assertRaises(ValidationError, v1.Widget.model_validate, {"spec": spec})
                self.assert_kept(v1.WidgetSpec.read(spec), spec)
                value = {**WIDGET, "metadata": {"resourceVersion": "1"}, "spec": spec}
                self.assert_kept(v1.Widget.model_validate(value), value)
                self.assert_kept(v1.Widget.model_validate_json(json.dumps(value)), value)

    def test_a_stored_object_can_be_edited_around_a_fault(self):
        widget = v1.Widget.read({"spec": {"mode": "new", "part": {}, "open": {"max_size": 1}}})
        self.assertEqual((widget.spec.mode, widget.spec.part.id), ("new", None))
        widget.spec.max_size = 2
        widget.spec.open.max_size = 3
        self.assertRaises(ValidationError, setattr, widget.spec, "max_size", 10)
        spec = {"mode": "new", "part": {}, "maxSize": 2, "open": {"max_size": 1, "maxSize": 3}}
        self.assert_kept(widget, {**WIDGET, "spec": spec})

    def test_an_integer_must_fit_where_the_server_says_so(self):
        for model, name, bits in [
            (ContainerPort, "container_port", 32),
            (HTTPGetAction, "port", 32),
            (Toleration, "toleration_seconds", 64),
            (v1.WidgetSpec, "small", 64),
            (v1_on_1_36.WidgetSpec, "small", 32),
        ]:
            with self.subTest(f"{model.__module__} {name}"):
                past = 2 ** (bits - 1)
                for value in [-past, past - 1]:
                    self.assertEqual(getattr(model(**{name: value}), name), value)
                for value in [-past - 1, past]:
                    self.assertRaises(ValidationError, model, **{name: value})
                    self.assertEqual(getattr(model.read({name: value}), name), value)

    def test_a_misspelt_field_is_refused_when_built(self):
        for values, place in [
            ({"spce": {}}, ("spce",)),
            ({"spec": {"part": {"id": "a", "di": 1}}}, ("spec", "part", "di")),
            ({"spec": {"open": {"any": 1, "inner": {"di": 1}}}}, ("spec", "open", "inner", "di")),
        ]:
            [(name, value)] = values.items()
            widget = v1.Widget()
            for build in [partial(v1.Widget, **values), partial(setattr, widget, name, value)]:
                with self.subTest(place), self.assertRaises(ValidationError) as caught:
                    build()
                self.assertEqual([each["loc"] for each in caught.exception.errors()], [place])
            self.assert_kept(widget, WIDGET)
            self.assert_kept(v1.Widget.model_validate(values), {**WIDGET, **values})

    def test_unknown_fields_survive_edits_and_a_new_parent(self):
        spec = v1.WidgetSpec.read({"newer": 1, "gone": 1, "open": {"a": 1}})
        spec.max_size, spec.newer, spec.open.b, spec.open.max_size = 2, 2, 2, 2
        self.assertRaises(ValidationError, setattr, spec, "max_size", 10)
        self.assertRaises(ValidationError, setattr, spec, "maxSize", 3)
        self.assertRaises(ValidationError, setattr, spec, "json", "a")
        del spec.gone
        expected = {"newer": 2, "maxSize": 2, "open": {"a": 1, "b": 2, "maxSize": 2}}
        self.assert_kept(v1.Widget(spec=spec), {**WIDGET, "spec": expected})
        self.assert_kept(v1.WidgetSpecOpen(max_size=1, any=2), {"maxSize": 1, "any": 2})

    def test_a_model_is_equal_however_it_was_made(self):
        value = {"spec": {"maxSize": 1, "open": {"any": 1}}}
        ways = [v1.Widget.model_validate, v1.Widget.read, TypeAdapter(v1.Widget).validate_python]
        for make in ways:
            self.assertEqual(make(value), v1.Widget(**value))

    def test_read_takes_an_object_of_an_official_client_before_37(self):
        def older(attribute_map, **values):
            return SimpleNamespace(attribute_map=attribute_map, openapi_types={}, **values)

        ip = older({"ip": "ip"}, ip="10.0.0.1")
        names = {"pod_i_ps": "podIPs", "start_time": "startTime", "phase": "phase"}
        status = older(
            names, pod_i_ps=[ip], start_time=datetime(2024, 5, 1, tzinfo=UTC), phase=None
        )
        expected = {"podIPs": [{"ip": "10.0.0.1"}], "startTime": "2024-05-01T00:00:00Z"}
        self.assert_kept(Pod.read(older({"status": "status"}, status=status)).status, expected)

    def test_absent_is_not_null(self):
        spec = v1.WidgetSpec(max_size=1, json_="a", open=v1.WidgetSpecOpen(max_size=2))
        spec.mode = None
        del spec.max_size
        self.assertIsNone(spec.max_size)
        self.assert_kept(spec, {"mode": None, "json": "a", "open": {"maxSize": 2}})

    def test_read_refuses_another_kind(self):
        for value in [{"kind": "Gadget"}, {"apiVersion": "acme.io/v2"}, [], None]:
            self.assertRaises(ValidationError, v1.Widget.read, value)
        self.assertRaises(ValidationError, v1.Widget.model_validate_json, "{")

    def test_a_validator_of_the_user_still_refuses(self):
        class Careful(v1.Widget):
            @field_validator("spec")
            @classmethod
            def refuse(cls, spec):
                raise ValueError("no")

        self.assertRaises(ValidationError, Careful.read, {"spec": {}})

    def test_built_in_kinds_take_what_go_reads_as_unset(self):
        container = {"name": "a", "imagePullPolicy": "", "args": [None]}
        pod = {"spec": {"containers": [container]}}
        pods = {"apiVersion": "v1", "kind": "PodList", "items": [pod]}
        self.assert_kept(PodList.model_validate(pods), pods)
        container["imagePullPolicy"] = "Sometimes"
        self.assertRaises(ValidationError, Pod.model_validate, pod)

    def test_a_type_that_holds_itself_is_read_at_every_depth(self):
        value = {"not": {"properties": {"a": {"$ref": "b", "maxItems": "many"}}}}
        schema = JSONSchemaProps.read(value)
        self.assertEqual(schema.not_.properties["a"].ref, "b")
        self.assert_kept(schema, value)


unittest.main()
