import { GENERATED_NOTICE, type OutputFile } from "../kit/index.js";
import { pythonString } from "./python-file.js";

/** Points pip and its kin at the backend, which supplies all of the metadata. */
export const PYPROJECT: OutputFile = {
  path: "pyproject.toml",
  content: `# The name, version and description come from package.json, through the backend.
[build-system]
requires = []
build-backend = "build_backend"
backend-path = ["dist"]
`,
};

/**
 * A PEP 517 backend that needs only the standard library. So the package installs with no index
 * in reach, and its version is that of `package.json`, where release tools keep it.
 */
export function buildBackend(packageName: string, requirement?: string): OutputFile {
  const requires = requirement ? `\n        "Requires-Dist": ${pythonString(requirement)},` : "";
  const content = String.raw`# ${GENERATED_NOTICE}
"""Builds this package's wheel and source archive, the same bytes each time."""

import base64
import gzip
import hashlib
import json
import re
import tarfile
import zipfile
from io import BytesIO
from pathlib import Path

PACKAGE = ${pythonString(packageName)}
SOURCES = Path(__file__).resolve().parent
ROOT = SOURCES.parent
STAGES = {"alpha": "a", "beta": "b", "rc": "rc"}


def _manifest() -> dict[str, str]:
    return json.loads((ROOT / "package.json").read_text("utf-8-sig"))


def _version() -> str:
    """The npm version in Python's spelling: 1.0.0-beta.2 is 1.0.0b2, and -next.2 is .dev2."""
    text = _manifest().get("version", "")
    match = re.fullmatch(r"(\d+\.\d+\.\d+)(?:-([\w.-]+))?(?:\+[\w.-]+)?", text)
    if not match:
        raise SystemExit(f"{ROOT / 'package.json'}: {text!r} is not a version such as 1.2.3")
    release, pre = match.groups()
    if not pre:
        return release
    number = re.search(r"\d+$", pre)
    stage = STAGES.get(re.split(r"[^a-z]", pre)[0], ".dev")
    return f"{release}{stage}{int(number[0]) if number else 0}"


def _metadata() -> bytes:
    manifest = _manifest()
    fields = {
        "Metadata-Version": "2.1",
        "Name": PACKAGE.replace("_", "-"),
        "Version": _version(),
        "Summary": manifest.get("description"),
        "License": manifest.get("license"),
        "Requires-Python": ">=3.11",${requires}
        "Classifier": "Typing :: Typed",
        "Description-Content-Type": "text/markdown",
    }
    head = "".join(f"{key}: {' '.join(text.split())}\n" for key, text in fields.items() if text)
    return f"{head}\n".encode() + b"".join(_read(ROOT, "README.md").values())


def _read(folder: Path, *patterns: str) -> dict[str, bytes]:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _code() -> dict[str, bytes]:
    return _read(SOURCES, f"{PACKAGE}/**/*.py", f"{PACKAGE}/py.typed")


def _wheel(directory: str, files: dict[str, bytes]) -> str:
    stem = f"{PACKAGE.lower()}-{_version()}"
    info = f"{stem}.dist-info"
    files |= {f"{info}/{path}": data for path, data in _read(ROOT, "LICENSE").items()}
    files[f"{info}/METADATA"] = _metadata()
    files[f"{info}/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: kindsmith\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    record = ""
    for path, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
        record += f"{path},sha256={digest.decode()},{len(data)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    name = f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(Path(directory, name), "w") as wheel:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    return _wheel(wheel_directory, _code())


def build_editable(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    return _wheel(wheel_directory, {f"{PACKAGE}.pth": f"{SOURCES}\n".encode()})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    stem = f"{PACKAGE.lower()}-{_version()}"
    files = _read(ROOT, "LICENSE", "README.md", "package.json", "pyproject.toml", "dist/*.py")
    files |= {f"dist/{path}": data for path, data in _code().items()}
    files["PKG-INFO"] = _metadata()
    archive = BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for path, data in files.items():
            entry = tarfile.TarInfo(f"{stem}/{path}")
            entry.size = len(data)
            tar.addfile(entry, BytesIO(data))
    Path(sdist_directory, f"{stem}.tar.gz").write_bytes(gzip.compress(archive.getvalue(), mtime=0))
    return f"{stem}.tar.gz"
`;
  return { path: "dist/build_backend.py", content };
}
