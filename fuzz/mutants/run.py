#!/usr/bin/env python3
"""Measures the tests without choosing the faults: changes each shipped layer at random, one small change at a time,
and counts how many of these mutants the tests kill. Exits 1 if they kill less than 95% of the core's mutants that may
change behaviour.

A mutant costs one compilation: its object is linked ahead of the libraries of the build.
"""

import argparse
import contextlib
import os
import random
import re
import resource
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from mutations import Mutation, mutations_of
from variants import ROOT, Build, Variant

HARMLESS = Path(__file__).with_name("harmless.txt")
CORE_KILLED_SHARE_MIN = 0.95
# It counts what is only reserved too, and each machine that runs scripts reserves 300 MB.
MEMORY_BYTES_MAX = 8 << 30
UNMUTATED_SECONDS_MAX = 3600
PASSED_A_CONTROL: set[str] = set()

# In the order of the layers, each with the size of its sample.
SAMPLE_SIZES = {
    "base": 20, "core": 200, "enforce": 20, "formats": 20, "properties": 20, "replay": 20, "engines": 20, "fuzz": 20,
    "check": 20, "report": 20, "bench/gate": 20, "api": 20, "cli": 20,
}

# Each is a part of the ordinary tests, and those that kill most for their time come first.
CORE_DETECTORS = [
    "fuzz_test --gtest_filter=GoldenLogs.*",
    "core_test --gtest_filter=-Collapse.*",
    "replay_test --gtest_filter=World.*:Presentation.*:Replication.*:Snapshot.*:Scenarios.EveryOne*",
    "core_test --gtest_filter=Collapse.*",
    "stockade fuzz --reference --jobs 1 --runs 15",
    "fuzz_test --gtest_filter=Allocation.*:Each/FuzzTarget.*:BinaryLogNumbers.*:Campaign.PlaysKnown*",
    "api_test --gtest_filter=-*.RecordsFrom*",
    "property_suites --gtest_filter=GridTwins.*:HeadlineRules.*:Lockstep.*:EveryId.*:Rules/*",
    "stockade fuzz --reference --jobs 1 --runs 250",
    "stockade fuzz --reference --jobs 1 --runs 50 --rules dayz-1.29",
]

# A mutant of a file that ends processes or deletes folders could end or delete what is not its own.
DESTRUCTIVE_CALL = re.compile(r"\b(?:kill|killpg|terminate|remove_all)\(|\bkill -")


def library_of(layer: str) -> str:
    return layer.split("/")[0]


def detectors_of(layer: str, build: Build) -> list[str]:
    """The commands that may kill a mutant: the layer's own tests, and then those of the layers that use it."""
    if layer == "core":
        return CORE_DETECTORS
    layers = list(SAMPLE_SIZES)
    programs = [f"{library_of(each)}_test" for each in layers[layers.index(layer):]]
    if layer == "properties":
        programs.insert(1, "property_suites")
    archive = f"/libstockade_{library_of(layer)}.a"
    return [each for each in programs if each in build.programs and archive in build.links_for(each)[each]]


@cache
def text_of(file: Path) -> str:
    return (ROOT / file).read_text()


def files_of(layer: str, build: Build) -> list[Path]:
    files = list(build.compilations_of(library_of(layer)))
    # Much of the core is in headers. Elsewhere a header's mutant would cost compiling all that includes it.
    if layer == "core":
        files += [path.relative_to(ROOT) for path in (ROOT / layer).rglob("*.hpp")]
    return sorted(file for file in files if not DESTRUCTIVE_CALL.search(text_of(file)))


def sources_that_see(file: Path, files: list[Path]) -> list[Path]:
    seeing = [file]
    for header in seeing:
        seeing += [other for other in files if other not in seeing and f'#include "{header}"' in text_of(other)]
    # A header that only later layers include is compiled by itself, with the flags of any source.
    sources = [source for source in seeing if source.suffix == ".cpp"]
    return sources or [next(each for each in files if each.suffix == ".cpp"), file]


@dataclass
class Outcome:
    passed: bool
    timed_out: bool
    processor_seconds: float

    def limit_for_a_mutant(self) -> int:
        return 10 + int(2 * self.processor_seconds)


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(detector: str, programs: Path, seconds_max: int) -> Outcome:
    # The limit is on processor time, so that a busy machine kills no mutant. The clock only ends one that waits.
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds_max, seconds_max + 1))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES_MAX, MEMORY_BYTES_MAX))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    program, *arguments = shlex.split(detector)
    # The test that is left out looks at what a program links, and mold, which links the mutants, takes in more.
    settings = {"RC_PARAMS": "seed=1 max_success=60 noshrink=1", "GTEST_FAIL_FAST": "1",
                "GTEST_FILTER": "-HostProgram.OneThatOnlyPlays*",
                "STOCKADE_TEST_PROGRAMS": str(programs)}
    start = processor_seconds()
    process = subprocess.Popen([str(programs / program), *arguments], cwd=ROOT / "build", env=os.environ | settings,
                               stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                               preexec_fn=limit, process_group=0)
    try:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(120 + 5 * seconds_max)
    finally:
        is_stuck = process.poll() is None
        if is_stuck:
            os.killpg(process.pid, signal.SIGKILL)
    status = process.wait()
    return Outcome(status == 0, is_stuck or status == -signal.SIGXCPU, processor_seconds() - start)


def run_unmutated(detector: str, programs: Path) -> Outcome:
    outcome = run(detector, programs, UNMUTATED_SECONDS_MAX)
    if not outcome.passed:
        sys.exit(f"error: `{programs}/{detector}` fails with no mutation\n  fix: mend that first")
    return outcome


@cache
def usual_outcome(detector: str, build: Build) -> Outcome:
    build.output_of(f"cmake --build . --target {detector.split()[0]}")
    return run_unmutated(detector, build.folder / "bin")


def kills(detector: str, mutant: Variant, make_control: Callable[[], Variant]) -> bool:
    program = detector.split()[0]
    seconds_max = usual_outcome(detector, mutant.build).limit_for_a_mutant()
    mutant.link(program)
    outcome = run(detector, mutant.bin, seconds_max)
    # A test that fails on any program that is built in this way would kill them all. And one may be slow only for
    # being unoptimised, so it gets twice the time of the unchanged file, compiled alike.
    if outcome.timed_out or (not outcome.passed and detector not in PASSED_A_CONTROL):
        control = make_control()
        control.compile()
        control.link(program)
        fair_seconds = run_unmutated(detector, control.bin).limit_for_a_mutant()
        PASSED_A_CONTROL.add(detector)
        if outcome.timed_out and fair_seconds > seconds_max:
            outcome = run(detector, mutant.bin, fair_seconds)
    return not outcome.passed


@dataclass
class Score:
    killed: int = 0
    harmless: int = 0
    survivors: list[str] = field(default_factory=list)

    def counted(self) -> int:
        return self.killed + len(self.survivors)


def try_mutant(mutation: Mutation, layer: str, build: Build, sources: list[Path], score: Score) -> str:
    """Adds the mutant to the score, and returns its fate."""
    text = text_of(mutation.file)

    def variant(name: str, its_text: str) -> Variant:
        return Variant(build, name, library_of(layer), mutation.file, its_text, sources)

    mutant = variant("mutant", mutation.applied_to(text))
    if not mutant.compile():
        return "does not compile"
    for detector in detectors_of(layer, build):
        if kills(detector, mutant, lambda: variant("control", text)):
            score.killed += 1
            return f"killed by {detector}"
    if mutation.key_in(text) in HARMLESS.read_text().splitlines():
        score.harmless += 1
        return "harmless"
    score.survivors.append(mutation.key_in(text))
    return "survived"


def measure(layer: str, build: Build, count: int, seed: int, only: list[int] | None) -> Score:
    """Prints the fate of each mutant."""
    files = files_of(layer, build)
    drawn = [each for file in files for each in mutations_of(file, text_of(file))]
    random.Random(seed).shuffle(drawn)
    print(f"{layer}: drawing from {len(drawn)} mutations, with seed {seed}.", flush=True)
    if only and not all(0 <= number < len(drawn) for number in only):
        sys.exit(f"error: {layer} has no such draw\n  fix: give --only numbers below {len(drawn)}")

    score = Score()
    for number in only or range(len(drawn)):
        if not only and score.counted() + score.harmless == count:
            break
        mutation = drawn[number]
        fate = try_mutant(mutation, layer, build, sources_that_see(mutation.file, files), score)
        print(f"{number:4} {mutation}: {fate}", flush=True)
    if score.counted() + score.harmless == 0 and not only:
        sys.exit(f"error: no mutant of {layer} compiles\n  fix: check that its files compile one by one")
    return score


def print_scores(scores: dict[str, Score]) -> None:
    print("\n| Layer | Killed | Share | Listed as harmless |\n|---|--:|--:|--:|")
    for layer, score in scores.items():
        share = f"{score.killed / score.counted():.0%}" if score.counted() else ""
        print(f"| `{layer}` | {score.killed} of {score.counted()} | {share} | {score.harmless} |")
    print("".join(f"\nSurvivor: {survivor}" for score in scores.values() for survivor in score.survivors))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layers", nargs="+", choices=SAMPLE_SIZES, default=list(SAMPLE_SIZES), metavar="LAYER",
                        help="by default all: " + " ".join(SAMPLE_SIZES))
    parser.add_argument("--count", type=int,
                        help="how many mutants that compile, for each layer (default 200 for core, and 20 for others)")
    parser.add_argument("--seed", type=int, default=1, help="decides which are drawn (default 1)")
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="just these draws, of one layer")
    options = parser.parse_args()
    if options.count is not None and options.count < 1:
        parser.error("--count must be at least 1, or nothing would be tested")
    if options.only and len(options.layers) != 1:
        parser.error("each layer numbers its own draws, so --only needs --layers with one layer")

    folder = ROOT / "build"
    configure = ["cmake", str(folder)] if (folder / "build.ninja").exists() else ["cmake", "--preset", "release"]
    subprocess.run([*configure, "--log-level=WARNING"], cwd=ROOT, check=True, stdout=sys.stderr)
    build = Build(folder)
    if "core_test" not in build.programs:
        sys.exit("error: build/ has no tests\n  fix: run `cmake --preset release`")
    scores = {layer: measure(layer, build, options.count or SAMPLE_SIZES[layer], options.seed, options.only)
              for layer in options.layers}
    print_scores(scores)
    core = scores.get("core", Score())
    return 0 if core.killed >= CORE_KILLED_SHARE_MIN * core.counted() else 1


if __name__ == "__main__":
    sys.exit(main())
