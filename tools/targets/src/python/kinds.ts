import { GENERATED_NOTICE, type Kind, type OutputFile } from "../kit/index.js";
import { pythonString } from "./python-file.js";

/** The class of a kind's constant, and what its constructor is given. */
export function kindConstructor({ group, version, kind, resource }: Kind) {
  const values = [group, version, kind, ...(resource ? [resource.plural, resource.scope] : [])];
  return { name: resource ? "Resource" : "Kind", args: values.map(pythonString).join(", ") };
}

/** What the package's root module exports. */
export const KIND_CLASSES = ["Kind", "Resource"];

/** The package's root module, which has the classes of the kinds' constants. */
export function rootModule(folder: string): OutputFile {
  const content = `# ${GENERATED_NOTICE}
"""The classes of the constants that stand for kinds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeGuard, TypeVar, cast

_Whole = TypeVar("_Whole", bound=Mapping[str, object])
_Changes = TypeVar("_Changes", bound=Mapping[str, object])


@dataclass(frozen=True)
class Kind(Generic[_Whole]):
    """One version of a kind. Its methods look at \`apiVersion\` and \`kind\`, and no other key."""

    group: str
    """Empty for the core group."""
    version: str
    kind: str

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version

    def manifest(self, value: _Whole, /) -> dict[str, Any]:
        """A shallow copy with \`apiVersion\` and \`kind\` filled in, to hand to a client."""
        return self._filled(value)

    def matches(self, value: object, /) -> TypeGuard[_Whole]:
        """Whether the value is a dictionary with this \`apiVersion\` and \`kind\`."""
        if not isinstance(value, dict):
            return False
        keys = cast("dict[str, object]", value)
        return keys.get("apiVersion") == self.api_version and keys.get("kind") == self.kind

    def read(self, value: object, /) -> _Whole:
        """A mapping that a client returned, as a shallow copy of this kind's type.

        It may lack \`apiVersion\` and \`kind\`, as the items of a built-in list do. Raises
        \`ValueError\` if it is of another kind or version, and \`TypeError\` if it is no mapping.
        """
        return cast(_Whole, self._filled(value))

    def _filled(self, value: object) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise TypeError(f"expected a {self.kind} as a mapping, found {type(value).__name__}")
        keys = cast("Mapping[str, object]", value)
        filled = {"apiVersion": self.api_version, "kind": self.kind, **keys}
        found = (filled["apiVersion"], filled["kind"])
        if found != (self.api_version, self.kind):
            raise ValueError(
                f"expected {self.api_version} {self.kind}, found {found[0]} {found[1]}"
            )
        return filled


@dataclass(frozen=True)
class Resource(Kind[_Whole], Generic[_Whole, _Changes]):
    """A kind that has a collection of its own on the server."""

    plural: str
    scope: Literal["Namespaced", "Cluster"]

    @property
    def namespaced(self) -> bool:
        return self.scope == "Namespaced"

    def apply(self, changes: _Changes, /) -> dict[str, Any]:
        """The body of a server-side apply, with \`apiVersion\` and \`kind\` filled in."""
        return self._filled(changes)
`;
  return { path: `${folder}/__init__.py`, content };
}
