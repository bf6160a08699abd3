"""Paired measurements. Each figure is a ratio of medians, taken in turns within one run."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

DERIVE = str(Path(sys.executable).with_name("derive"))


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ratio(ours, theirs, rounds=7):
    ours(), theirs()
    pairs = [(seconds(ours), seconds(theirs)) for _ in range(rounds)]
    return median(a for a, _ in pairs) / median(b for _, b in pairs)


def command(*arguments):
    return lambda: subprocess.run(list(map(str, arguments)), capture_output=True, check=True)


def importing(modules="sympy"):
    return command(sys.executable, "-c", f"import {modules}")


def megabytes(*arguments):
    """The peak memory of a command, started from a small process so that ours is not counted."""
    probe = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(command(sys.executable, "-c", probe, *arguments)().stdout)
    return peak / (2**20 if os.uname().sysname == "Darwin" else 2**10)
