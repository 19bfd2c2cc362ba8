"""The JVM in this process, and what its notices and exceptions become."""

import functools
import os
import re
import shlex
import shutil
import subprocess
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import jpype
from threadpoolctl import ThreadpoolController, threadpool_limits

Java: TypeAlias = Any
"""An object or class of the JVM."""

_LEAST_VERSION = 17
_STARTING = threading.Lock()

# What stands for each option of the command line that has no parameter of its own name.
_SPELLINGS = {
    "label": "y",
    "weight": "sample_weight",
    "group": "groups",
    "seed": "random_state",
    "threads": "n_jobs",
    "parameter": "parameters",
    "test": "X_test",
    "interval": "level",
    "novelty": "novelty()",
    "missing": "read_csv(na_values)",
    "out": "and save",
    "ignore": "X.drop",
    "id": "X.set_index",
    "decimal": "pandas.to_numeric",
    "date-order": "pandas.to_datetime",
}


class CavityWarning(UserWarning):
    """Something that a fit or a prediction assumed, left out or doubts. `code` is the notice's."""

    code = ""


class InputError(ValueError):
    """Bad data or parameters. `code` is the notice's."""

    code = ""


class ConvergenceError(ValueError):
    """The equations were not solved, so there is no model. `code` is the notice's."""

    code = ""


class JavaNotFoundError(RuntimeError):
    """There is no Java of version 17 or later."""


def _jar() -> Path:
    """The wheel's, or in a checkout the one that its launcher builds."""
    here = Path(__file__).resolve().parent
    if (here / "cavity.jar").exists():
        return here / "cavity.jar"
    root = here.parents[2]
    subprocess.run([root / "cavity", "--version"], check=True, stdout=subprocess.DEVNULL)
    return root / "target" / "cavity.jar"


def _library() -> Path:
    """The JVM of JAVA_HOME or else of the PATH, as the launcher chooses it."""
    java = shutil.which("java", path=str(Path(os.environ["JAVA_HOME"], "bin")) if os.environ.get("JAVA_HOME") else None)
    if java is not None:
        settings = subprocess.run([java, "-XshowSettings:properties", "-version"], capture_output=True, text=True, errors="replace").stderr
        found = dict(re.findall(r"^ +java\.(home|specification\.version) = (.*)$", settings, re.MULTILINE))
        if float(found.get("specification.version", 0)) >= _LEAST_VERSION:
            for library in Path(found["home"]).glob("*/server/*jvm.*"):
                return library
    home = os.environ.get("JAVA_HOME")
    remedy = f"JAVA_HOME is {home}, which is not one." if home else "Put java on the PATH, or set JAVA_HOME."
    raise JavaNotFoundError(f"Cavity needs a JDK, version {_LEAST_VERSION} or later. {remedy}")


@functools.cache
def _start() -> None:
    jars = [str(jar) for jar in os.environ.get("CAVITY_CLASSPATH", "").split(os.pathsep) if jar]
    if jpype.isJVMStarted():
        for jar in [str(_jar()), *jars]:
            jpype.addClassPath(jar)
    else:
        options = ["-XX:MaxRAMPercentage=50", "--enable-native-access=ALL-UNNAMED", *shlex.split(os.environ.get("CAVITY_JAVA_OPTS", ""))]
        jpype.startJVM(*options, jvmpath=str(_library()), classpath=[str(_jar()), *jars], interrupt=False)


def java(name: str) -> Java:
    """A class under io.cavity, or of the JDK. The first call starts the JVM."""
    with _STARTING:
        _start()
    return jpype.JClass(name if name.startswith("java.") else "io.cavity." + name)


def strings(texts: Iterable[str]) -> Java:
    return java("java.util.Arrays").asList(jpype.JString[:](list(texts)))


def _spell(setting: Java, value: Java) -> str:
    name = _SPELLINGS.get(str(setting), str(setting).replace("-", "_"))
    if value.isEmpty():
        return name
    text = str(value.get())
    return f"{name}={text if re.fullmatch(r'[-+.0-9e]+', text) else repr(text)}"


def _raised(kind: type[CavityWarning | InputError | ConvergenceError], notice: Java) -> Exception:
    raised = kind(str(notice.text(_spell)))
    raised.code = str(notice.code())
    return raised


def warn(notices: Java) -> None:
    """As from the line that called the estimator."""
    for notice in notices:
        warning = _raised(CavityWarning, notice)
        assert isinstance(warning, Warning)
        warnings.warn(warning, stacklevel=4)


class _OneBlasThread:
    """Holds every BLAS in the process to one thread while any call into Cavity runs.

    Cavity's results depend on that, and it cannot see to it alone: where NumPy's OpenBLAS has the same name as its own, as in conda, the
    linker mixes up the two.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._calls = 0

    @functools.cached_property
    def _libraries(self) -> Any:
        with threadpool_limits(1, "blas"):
            java("linalg.Algebra").fallbackNotice(java("linalg.Backend").AUTO)  # loads it
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self._lock:
            if self._calls == 0:
                self._limits = self._libraries.limit(limits=1)
            self._calls += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._calls -= 1
            if self._calls == 0:
                self._limits.restore_original_limits()


_ONE_BLAS_THREAD = _OneBlasThread()


@contextmanager
def translated() -> Iterator[None]:
    """Around every call into Cavity. Raises its exceptions as Python's."""
    try:
        with _ONE_BLAS_THREAD:
            yield
    except jpype.JException as error:
        if isinstance(error, java("InputException")):
            raise _raised(InputError, error.notice()) from None
        if isinstance(error, java("ConvergenceException")):
            raise _raised(ConvergenceError, error.notice()) from None
        if isinstance(error, java("java.lang.OutOfMemoryError")):
            raise MemoryError("Java is out of memory. Set CAVITY_JAVA_OPTS, such as to -Xmx8g, before the first fit.") from None
        raise
