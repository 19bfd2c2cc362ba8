"""The JVM, a child process that this one starts at its first call. `io.cavity.python.Bridge` is the other end.

It holds nothing that cannot be sent again. So a call that is interrupted kills it, and a forked process starts its own.
"""

import atexit
import codecs
import functools
import itertools
import locale
import os
import re
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import cast

_LEAST_VERSION = 17
_MARK = b"\0cavity\n"
_OUT_OF_MEMORY = 3

# As in the launcher, which gives the reasons.
_SOONER_COMPILED = """-XX:FreqInlineSize=60 -XX:MaxInlineLevel=4 -XX:InlineSmallCode=800 -XX:LoopOptsCount=8
-XX:Tier3BackEdgeThreshold=4000 -XX:Tier4BackEdgeThreshold=15000"""

NO_MEMORY = "Java is out of memory. Set CAVITY_JAVA_OPTS, such as to -Xmx8g, before the first fit."


class JavaNotFoundError(RuntimeError):
    """There is no Java of version 17 or later."""


def _jar() -> Path:
    """The wheel's, or in a checkout the one that its launcher builds."""
    here = Path(__file__).resolve().parent
    if (here / "cavity.jar").exists():
        return here / "cavity.jar"
    root = here.parents[2]
    if sys.platform != "win32":
        subprocess.run([root / "cavity", "--version"], check=True, stdout=subprocess.DEVNULL)
    return root / "target" / "cavity.jar"


def _java() -> str:
    """That of JAVA_HOME or else of the PATH, as the launcher chooses it."""
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=str(Path(home, "bin")) if home else None)
    if java is not None:
        settings = subprocess.run([java, "-XshowSettings:properties", "-version"], capture_output=True, text=True, errors="replace").stderr
        version = re.search(r"java\.specification\.version = (\d+)", settings)
        if version is not None and int(version[1]) >= _LEAST_VERSION:
            return os.path.abspath(java)
    remedy = f"JAVA_HOME is {home}, which is not one." if home else "Put java on the PATH, or set JAVA_HOME."
    raise JavaNotFoundError(f"Cavity needs a JDK, version {_LEAST_VERSION} or later. {remedy}")


@functools.cache
def _command() -> list[str]:
    java = _java()
    options = ["-XX:MaxRAMPercentage=50", "-Xms32m", "-XX:-UsePerfData", "--enable-native-access=ALL-UNNAMED"]
    options += ["-XX:+IgnoreUnrecognizedVMOptions", *_SOONER_COMPILED.split()]
    options += [f"-XX:ErrorFile={tempfile.gettempdir()}/hs_err_pid%p.log", *shlex.split(os.environ.get("CAVITY_JAVA_OPTS", ""))]
    plug_ins = [os.path.abspath(jar) for jar in os.environ.get("CAVITY_CLASSPATH", "").split(os.pathsep) if jar]
    return [java, *options, "-cp", os.pathsep.join([str(_jar()), *plug_ins]), "io.cavity.python.Bridge"]


class Jvm:
    """Safe across threads, whose calls run side by side.

    Attributes:
        models: the numbers of the models that it holds.
    """

    def __init__(self) -> None:
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        if codecs.lookup(locale.getencoding()).name == "ascii":
            environment["LC_ALL"] = "C.UTF-8"  # or Java cannot name a file in other letters
        # In a session of its own it hears nothing from the terminal, so Python alone decides what a signal means.
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(_command(), stdin=pipe, stdout=pipe, bufsize=0, env=environment, start_new_session=True)
        self._calls, self._replies = cast(FileIO, self._process.stdin), cast(FileIO, self._process.stdout)
        self._writing, self._reading = threading.Lock(), threading.Lock()
        self._numbers = itertools.count()
        self._waiting: dict[int, SimpleQueue[list[bytes] | None]] = {}
        self._was_killed = False
        self.models: set[int] = set()

    def is_alive(self) -> bool:
        return not self._was_killed and self._process.poll() is None

    def ask(self, blocks: Sequence[bytes]) -> list[bytes] | None:
        """The blocks of the reply, or None if the JVM was killed for another call's sake."""
        number = next(self._numbers)
        try:
            box = self._waiting[number] = SimpleQueue()
            try:
                threading.Thread(target=self._exchange, args=(number, blocks), name="cavity-call", daemon=True).start()
            except RuntimeError:  # Python starts no thread once it is exiting
                self._exchange(number, blocks)
            reply = _wait(box)
        except BaseException:
            self.kill()
            raise
        if reply is None and not self._was_killed:
            self.kill()
            if self._process.returncode == _OUT_OF_MEMORY:
                raise MemoryError(NO_MEMORY)
            raise RuntimeError(f"Java ended with the status {self._process.returncode}. If it printed no reason, memory may have run out.")
        return reply

    def _exchange(self, number: int, blocks: Sequence[bytes]) -> None:
        """Sends one call, and hands the next reply to whichever call it answers.

        It has a thread of its own, so that a signal's handler never runs in the middle of a message, and may itself make a call.
        """
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPIPE])
        try:
            with self._writing, suppress(BrokenPipeError):  # a JVM that has ended may have printed why
                sized = (part for block in blocks for part in (struct.pack(">i", len(block)), block))
                self._write(b"".join([struct.pack(">qi", number, len(blocks)), *sized]))
            with self._reading:
                answered, reply = self._receive()
            self._waiting.pop(answered).put(reply)
        except Exception:
            for box in list(self._waiting.values()):
                box.put(None)

    def _receive(self) -> tuple[int, list[bytes]]:
        while (line := self._replies.readline()) != _MARK:
            if not line:
                raise EOFError
            print(line.removesuffix(_MARK).decode(errors="replace"), end="", file=sys.stderr)
            if line.endswith(_MARK):
                break
        number, count = struct.unpack(">qi", self._read(12))
        blocks = [self._read(int.from_bytes(self._read(4))) for _ in range(count)]
        if self._read(len(_MARK)) != _MARK:
            raise EOFError
        return number, blocks

    def _write(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[self._calls.write(rest) :]

    def _read(self, size: int) -> bytes:
        data = bytearray(size)
        rest = memoryview(data)
        while rest:
            if not (count := self._replies.readinto(rest)):
                raise EOFError
            rest = rest[count:]
        return bytes(data)

    def kill(self) -> None:
        self._was_killed = True
        self._process.kill()
        self._process.wait()
        with self._writing, self._reading:
            self.let_go()

    def let_go(self) -> None:
        """Closes this process's ends of the pipes. The JVM ends when no process has them."""
        self._calls.close()
        self._replies.close()
        self._process.poll()

    def kill_if_idle(self) -> None:
        if not self._waiting:
            self.kill()


def _wait(box: SimpleQueue[list[bytes] | None]) -> list[bytes] | None:
    """Wakes now and then, for the signals that end no wait, such as Ctrl-C on Windows."""
    while True:
        with suppress(Empty):
            return box.get(timeout=0.2)


_STARTING = threading.RLock()
_running: list[Jvm] = []


def jvm() -> Jvm:
    with _STARTING:
        if _running and not _running[0].is_alive():
            _running.pop().kill()
        if not _running:
            _running.append(Jvm())
        return _running[0]


@atexit.register
def _at_exit() -> None:
    """A JVM that is busy with a daemon thread's call ends just after this process."""
    for each in _running:
        each.kill_if_idle()


def _after_fork() -> None:
    while _running:
        _running.pop().let_go()
    _STARTING.release()


if sys.platform != "win32":
    os.register_at_fork(before=_STARTING.acquire, after_in_parent=_STARTING.release, after_in_child=_after_fork)
