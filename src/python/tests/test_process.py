"""The package as a guest in its process. Each test runs a script, which fails by an assertion or by never ending."""

import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import cavity

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The scripts read /proc.")

PRELUDE = """
import copy, faulthandler, multiprocessing, os, pathlib, signal, sys, threading, time, warnings
from concurrent.futures import ThreadPoolExecutor
import numpy as np
from cavity import CavityClassifier, CavityWarning

warnings.simplefilter("ignore", CavityWarning)
rows = np.random.default_rng(0).normal(size=(3000, 3))
X, y = rows[:60], rows[:60, 0] > 0

def fit(seed=0, **more):
    return CavityClassifier(tune="none", length_scale=1 + seed, **more).fit(X, y)

def fit_for_hours():
    CavityClassifier(kernel="rbf", ard=True, tolerance=1e-10).fit(rows, np.arange(len(rows)) % 50)

def children():
    return [path.parent for path in pathlib.Path("/proc").glob("[0-9]*/stat") if parent_of(path) == os.getpid()]

def parent_of(stat):
    try:
        return int(stat.read_text().rsplit(")")[-1].split()[1])
    except OSError:
        return None

def when_busy(action):
    caller = threading.get_ident()
    def watch():
        while sys._current_frames()[caller].f_code.co_name != "_wait":
            time.sleep(0.01)
        time.sleep(0.5)
        action()
    threading.Thread(target=watch, daemon=True).start()
"""


@pytest.fixture
def run(tmp_path, short_lived):
    """Expects this status, nothing on standard error and no crash log. The JVM shares the pipe, so this also waits for its end."""

    def run(script, status=0, **environment):
        (tmp_path / "script.py").write_text(PRELUDE + 'if __name__ == "__main__":\n' + textwrap.indent(textwrap.dedent(script), "    "))
        environment = short_lived | {"PYTHONPATH": str(Path(cavity.__file__).parents[1]), "TMPDIR": str(tmp_path)} | environment
        how = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True, "start_new_session": True, "timeout": 300}
        done = subprocess.run([sys.executable, "-B", "-W", "error::ResourceWarning", "script.py"], **how)
        assert (done.returncode, done.stderr) == (status, "")
        assert not list(tmp_path.glob("hs_err*"))
        return done.stdout

    return run


def test_signals_are_pythons_even_during_a_call(run):
    script = """
        heard = []
        names = [signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGPIPE, signal.SIGUSR2]
        for name in names:
            signal.signal(name, lambda number, _: heard.append(number))
        model = fit()
        faulthandler.enable()

        def save_and_end(*_):
            model.save("kept.cavity")
            print(sorted(heard) == sorted(names), CavityClassifier.load("kept.cavity").score(X, y) > 0.9, flush=True)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            os.kill(os.getpid(), signal.SIGTERM)

        def send():
            for name in names:
                os.killpg(0, name)
            while len(heard) < len(names):
                time.sleep(0.01)
            os.killpg(0, signal.SIGTERM)

        signal.signal(signal.SIGTERM, save_and_end)
        when_busy(send)
        fit_for_hours()
    """
    assert run(script, -signal.SIGTERM, CAVITY_JAVA_OPTS="") == "True True\n"


def test_ctrl_c_ends_the_work_and_loses_nothing(run):
    script = """
        model, sparse = fit(), fit(method="sparse", basis=10)
        before, held_out, (first,) = model.predict_proba(X), sparse.leave_one_out(), children()
        stop = threading.Event()

        def keep_predicting():
            while not stop.is_set():
                np.testing.assert_allclose(model.predict_proba(X), before, atol=1e-12)

        with ThreadPoolExecutor() as pool:
            other = pool.submit(keep_predicting)
            when_busy(lambda: os.killpg(0, signal.SIGINT))
            try:
                fit_for_hours()
            except KeyboardInterrupt:
                print(first.exists())
            stop.set()
            other.result()
        np.testing.assert_allclose(model.predict_proba(X), before, atol=1e-12)
        assert sparse.leave_one_out().equals(held_out)

        when_busy(lambda: os.kill(int(children()[0].name), signal.SIGKILL))
        try:
            fit_for_hours()
        except RuntimeError as error:
            print(error)
        np.testing.assert_allclose(model.fit(X, y).predict_proba(X), before, atol=1e-12)
    """
    assert run(script).startswith("False\nJava ended with the status -9.")


def test_python_exits_while_a_daemon_thread_is_in_a_call(run):
    script = """
        import atexit
        models, busy = [], threading.Event()
        threading.Thread(target=lambda: (models.append(fit()), when_busy(busy.set), fit_for_hours()), daemon=True).start()
        busy.wait()
        atexit.register(lambda: print(models[0].score(X, y) > 0.9))
    """
    assert run(script) == "True\n"


def test_forked_and_spawned_processes_work(run):
    script = """
        warnings.simplefilter("ignore", DeprecationWarning)  # of forking beside other libraries' threads
        model = fit()
        before = model.predict_proba(X)

        def inherited(rows):
            return model.predict_proba(rows)

        with multiprocessing.get_context("fork").Pool(1) as pool:
            np.testing.assert_allclose(pool.apply(inherited, [X]), before, atol=1e-12)
            np.testing.assert_allclose(pool.apply(fit).predict_proba(X), before, atol=1e-12)
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            np.testing.assert_allclose(pool.apply(model.predict_proba, [X]), before, atol=1e-12)
        print(np.array_equal(model.predict_proba(X), before))
    """
    assert run(script) == "True\n"


def test_threads_get_their_own_answers_and_leave_nothing_behind(run):
    script = """
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(lambda seed: fit(seed).predict_proba(X), range(16)))
        np.testing.assert_array_equal(together, [fit(seed).predict_proba(X) for seed in range(16)])

        model, (java,) = fit(), children()
        count = lambda: len(os.listdir(java / "task")) + len(os.listdir("/proc/self/task")) + len(os.listdir("/proc/self/fd"))
        before = count()
        for _ in range(500):
            thread = threading.Thread(target=model.predict, args=[X[:1]])
            thread.start()
            thread.join()
        print(count() - before < 50)
    """
    assert run(script) == "True\n"


def test_the_jvm_forgets_old_models_and_survives_too_much(run):
    script = """
        wide = np.random.default_rng(0).normal(size=(200, 200))
        model = CavityClassifier(tune="none").fit(wide, np.arange(200) % 2)
        for _ in range(100):
            copy.copy(model).leave_one_out()
        try:
            model.predict(np.zeros((30_000, 200)))
        except MemoryError as error:
            print(error)
        print(len(model.predict(wide)))
    """
    assert run(script, CAVITY_JAVA_OPTS="-Xmx32m -XX:+UseSerialGC -XX:TieredStopAtLevel=1").endswith("before the first fit.\n200\n")


def test_what_the_jvm_prints_goes_to_standard_error_and_a_file_has_pythons_umask(run):
    script = """
        import contextlib, io
        with contextlib.redirect_stderr(io.StringIO()) as printed:
            model = fit()
            os.umask(0o077)
            model.save("Zo\\u00eb.cavity")
            classes = CavityClassifier.load("Zo\\u00eb.cavity").classes_
        print("[gc]" in printed.getvalue(), oct(os.stat("Zo\\u00eb.cavity").st_mode), classes)
    """
    assert run(script, CAVITY_JAVA_OPTS="-Xlog:gc:stdout:tags", LC_ALL="C") == "True 0o100600 [False  True]\n"
