"""Runs clang-tidy on the sources that are, or include, the named files. Called by .ci/lint.

A clean result is remembered by a hash of its inputs, which leaves out the path of the checkout.
"""

import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dovetail/tidy"
# Parsing these anew for each source would take half of all the time.
COMMON_HEADERS = """algorithm array chrono filesystem format functional map memory mutex optional
    ranges set span stop_token string unordered_map variant vector""".split()


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@functools.cache
def resolved(name):
    return (BUILD / name).resolve()


@functools.cache
def digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else "missing"


def inputs_by_object():
    """The files that each object was compiled from, as of its last build."""
    inputs = {}
    for record in output_of("ninja", "-C", BUILD, "-t", "deps").split("\n\n"):
        head, *names = record.split("\n")
        inputs[resolved(head.partition(": #deps")[0])] = {resolved(n.strip()) for n in names if n}
    return inputs


def clang_flags(compiler):
    """For reading the C++ library, the C library and the packages that `compiler` does."""
    prefix = Path(compiler).parents[1]
    target = output_of(compiler, "-dumpmachine").strip()
    gcc = Path(output_of(compiler, "-print-libgcc-file-name").strip()).parent
    return [
        f"--target={target}",
        f"--sysroot={prefix / target / 'sysroot'}",
        "-nostdinc++",
        f"-isystem{gcc}/include/c++",
        f"-isystem{gcc}/include/c++/{target}",
        f"-isystem{prefix}/include",
        "-w",  # Compiler warnings are the build's job.
        "-std=gnu++23",  # A precompiled header needs these two to be the same for all.
        "-O2",
    ]


def precompile_headers(flags, folder):
    """Returns the flags that bring them in."""
    header, result = folder / "common.h", folder / "common.pch"
    header.write_text("".join(f"#include <{name}>\n" for name in COMMON_HEADERS))
    options = ["-fpch-instantiate-templates", "-xc++-header"]
    output_of("clang++-22", *flags, *options, header, "-o", result)
    return ["-include-pch", result]


def settings(source):
    return [
        digest(folder / ".clang-tidy") for folder in source.parents if folder.is_relative_to(ROOT)
    ]


def check(unit, inputs, flags, precompiled, version):
    """Returns clang-tidy's complaints about one entry of the compilation database, or None."""
    source = resolved(unit["file"])
    facts = [version, *flags, unit["command"], *settings(source), digest(source)]
    facts += sorted(map(digest, inputs))
    mark = CACHE / hashlib.sha256("\n".join(facts).replace(str(ROOT), "").encode()).hexdigest()
    if mark.exists():
        return None
    extra = [f"--extra-arg={flag}" for flag in flags + precompiled]
    command = ["clang-tidy", "--quiet", "-p", BUILD, *extra, source]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        return done.stdout + done.stderr
    # A file that changed since the build may include headers that `inputs` lacks.
    if inputs and all(older(path, resolved(unit["output"])) for path in inputs):
        mark.touch()
    return None


def older(path, other):
    return path.exists() and other.exists() and path.stat().st_mtime <= other.stat().st_mtime


def main(folder):
    database = BUILD / "compile_commands.json"
    if not database.exists():
        sys.exit("clang-tidy needs a build: run `make lint`")
    units = json.loads(database.read_text())
    named = {Path(name).resolve() for name in sys.argv[1:]}
    unknown = {p for p in named if p.suffix == ".cpp"} - {resolved(u["file"]) for u in units}
    if unknown:
        sys.exit(f"{min(unknown)} is not in the build: run `make lint`")

    inputs = inputs_by_object()
    flags = clang_flags(shlex.split(units[0]["command"])[0])
    precompiled = precompile_headers(flags, folder)
    version = output_of("clang-tidy", "--version").partition("Host CPU")[0]
    CACHE.mkdir(parents=True, exist_ok=True)

    def run(unit):
        its_inputs = inputs.get(resolved(unit["output"]), set())
        if named.isdisjoint({resolved(unit["file"]), *its_inputs}):
            return None
        return check(unit, its_inputs, flags, precompiled, version)

    failed = False
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for complaints in pool.map(run, units):
            if complaints is not None:
                print(complaints, end="", flush=True)
                failed = True
    sys.exit(failed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
