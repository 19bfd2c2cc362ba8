"""Builds the wheel around the jar that Maven makes. It needs a JDK and no Python package, so it also works where only Maven is mirrored."""

import base64
import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import zipfile
from pathlib import Path
from xml.etree import ElementTree

MANUAL = "docs/reference/python.md"
SOURCES = [".mvn", "LICENSE", MANUAL, "mvnw", "mvnw.cmd", "pom.xml", "pyproject.toml", "src/dist", "src/main", "src/python"]


def _name() -> str:
    return f"cavity-{ElementTree.parse('pom.xml').findtext('{*}version')}"


def _metadata() -> bytes:
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    fields = [
        "Metadata-Version: 2.1",
        "Name: cavity",
        f"Version: {_name().removeprefix('cavity-')}",
        f"Summary: {project['description']}",
        "License: Apache-2.0",
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {requirement}" for requirement in project["dependencies"]),
        "Description-Content-Type: text/markdown",
    ]
    return "\n".join([*fields, "", ""]).encode() + Path(MANUAL).read_bytes()


def _jar() -> bytes:
    if "JAVA_HOME" not in os.environ and shutil.which("javac") is None:
        raise SystemExit("error: Building Cavity needs a JDK, version 17 or later. Put it on the PATH, or set JAVA_HOME.")
    maven = Path("mvnw.cmd" if os.name == "nt" else "mvnw").resolve()
    subprocess.run([maven, "--batch-mode", "--quiet", "-Dquick", "package"], check=True)
    return Path("target/cavity.jar").read_bytes()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None) -> str:
    """The jar holds OpenBLAS for this platform, so the wheel is tagged with it."""
    files = {f"cavity/{path.name}": path.read_bytes() for path in sorted(Path("src/python/cavity").iterdir()) if path.is_file()}
    files["cavity/cavity.jar"] = _jar()
    return _wheel(wheel_directory, "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_"), files)


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None) -> str:
    """It points at the checkout, whose launcher builds the jar at the first use and after each change. Windows has no such launcher."""
    if sys.platform == "win32":
        _jar()
    return _wheel(wheel_directory, "py3-none-any", {"cavity.pth": os.fsencode(Path("src/python").resolve()) + b"\n"})


def _wheel(wheel_directory: str, tag: str, files: dict[str, bytes]) -> str:
    info = f"{_name()}.dist-info"
    files |= {f"{info}/licenses/{path.name}": path.read_bytes() for path in [Path("LICENSE"), *sorted(Path("src/dist/licences").iterdir())]}
    files[f"{info}/METADATA"] = _metadata()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: cavity\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()
    wheel = Path(wheel_directory, f"{_name()}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    metadata = Path(sdist_directory, "PKG-INFO")
    metadata.write_bytes(_metadata())
    sdist = Path(sdist_directory, f"{_name()}.tar.gz")
    with tarfile.open(sdist, "w:gz") as archive:
        archive.add(metadata, f"{_name()}/PKG-INFO")
        for source in SOURCES:
            archive.add(source, f"{_name()}/{source}")
    metadata.unlink()
    return sdist.name
