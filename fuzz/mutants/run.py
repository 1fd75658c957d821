#!/usr/bin/env python3
"""Measures the tests without choosing the faults: changes core/ at random, one small change at a time, and counts
how many of these mutants the tests kill. Exits 1 if they kill less than 95% of those that may change behaviour.

A mutant costs one compilation: its object is linked ahead of the libraries of the release build.
"""

import argparse
import random
import re
import resource
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from mutations import Mutation, mutations_of

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
SCRATCH = BUILD / "mutants"
HARMLESS = Path(__file__).with_name("harmless.txt")
KILLED_SHARE_MIN = 0.95
MEMORY_BYTES_MAX = 4 << 30

# Each is a part of the ordinary tests, and those that kill most for their time come first.
DETECTORS = [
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


def output_of(command: str) -> str:
    return subprocess.run(command, shell=True, cwd=BUILD, check=True, stdout=subprocess.PIPE, text=True).stdout


def succeeds(command: str) -> bool:
    return subprocess.run(command, shell=True, cwd=BUILD, capture_output=True, check=False).returncode == 0


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Laboratory:
    """A scratch copy of the core, and the build's own commands to make programs from it."""

    def __init__(self) -> None:
        shutil.rmtree(SCRATCH, ignore_errors=True)
        shutil.copytree(ROOT / "core", SCRATCH / "core", ignore=shutil.ignore_patterns("*_test.cpp"))
        self.files = sorted(path.relative_to(SCRATCH) for path in SCRATCH.rglob("*.?pp"))
        self.linked: set[str] = set()

        compiler = output_of("ninja -t commands -s core/CMakeFiles/stockade_core.dir/world.cpp.o").split(" -MD ")[0]
        # Unoptimised, to compile quickly, and with the assertions that the tests have under the sanitizers.
        self.compile = compiler.replace(" -I", f" -I{shlex.quote(str(SCRATCH))} -I", 1)
        self.compile += " -w -O0 -g0 -UNDEBUG -D_GLIBCXX_ASSERTIONS"
        text = "".join(self.text_of(file) for file in self.files)
        libraries = sorted(set(re.findall(r"^#include <.*>\n", text, re.MULTILINE)))
        (SCRATCH / "libraries.hpp").write_text("".join(libraries))
        output_of(f"{self.compile} -x c++-header mutants/libraries.hpp -o mutants/libraries.hpp.gch")

        self.seconds_max: dict[str, int] = {}
        if not self.compile_with([file for file in self.files if file.suffix == ".cpp"]):
            sys.exit("error: the core does not compile as one file\n  fix: give its helpers different names")
        for detector in DETECTORS:
            start = processor_seconds()
            if not self.passes(detector, 600):
                sys.exit(f"error: `{detector}` fails with no mutation\n  fix: mend that first")
            self.seconds_max[detector] = 2 + int(2 * (processor_seconds() - start))

    def text_of(self, file: Path) -> str:
        return (SCRATCH / file).read_text()

    def sources_that_see(self, file: Path) -> list[Path]:
        seeing = [file]
        for header in seeing:
            line = f'#include "{header}"'
            seeing += [other for other in self.files if other not in seeing and line in self.text_of(other)]
        return [source for source in seeing if source.suffix == ".cpp"]

    def compile_with(self, sources: list[Path], flags: str = "") -> bool:
        self.linked.clear()
        (SCRATCH / "mutant.cpp").write_text("".join(f'#include "{source}"\n' for source in sources))
        files = "-include mutants/libraries.hpp -c mutants/mutant.cpp -o mutants/mutant.o"
        return succeeds(f"{self.compile} {flags} {files}")

    def passes(self, detector: str, seconds_max: int) -> bool:
        program, *arguments = shlex.split(detector)
        if program not in self.linked:
            link = output_of(f"ninja -t commands -s bin/{program}")
            # Of the copies of an inline function the linker keeps the first, so the mutant goes before the tests too.
            link = re.sub(r" (?=\S+\.o )", " mutants/mutant.o ", link, count=1)
            output_of(link.replace(f" -o bin/{program} ", f" -fuse-ld=mold -s -o mutants/{program} "))
            self.linked.add(program)

        # The limit is on processor time, so that a busy machine kills no mutant.
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_CPU, (seconds_max, seconds_max))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES_MAX, MEMORY_BYTES_MAX))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

        settings = ["RC_PARAMS=seed=1 max_success=60 noshrink=1", "GTEST_FAIL_FAST=1"]
        command = ["env", *settings, str(SCRATCH / program), *arguments]
        return subprocess.run(command, cwd=ROOT, capture_output=True, check=False, preexec_fn=limit).returncode == 0

    def compile_mutant(self, mutation: Mutation) -> bool:
        path = SCRATCH / mutation.file
        original = path.read_text()
        path.write_text(mutation.applied_to(original))
        # The tests may call an inline function that the core itself does not.
        flags = "-fkeep-inline-functions" if mutation.file.suffix == ".hpp" else ""
        compiles = self.compile_with(self.sources_that_see(mutation.file), flags)
        path.write_text(original)
        return compiles

    def first_killer(self) -> str | None:
        return next((each for each in DETECTORS if not self.passes(each, self.seconds_max[each])), None)


def measure(count: int, seed: int, only: list[int] | None) -> bool:
    """Prints the fate of each mutant, and says whether enough were killed."""
    laboratory = Laboratory()
    drawn = [each for file in laboratory.files for each in mutations_of(file, laboratory.text_of(file))]
    random.Random(seed).shuffle(drawn)
    print(f"Drawing from {len(drawn)} mutations, with seed {seed}.", flush=True)

    harmless = set(HARMLESS.read_text().splitlines())
    killed = excused = 0
    survivors: list[str] = []
    for number in only or range(len(drawn)):
        if killed + excused + len(survivors) == count:
            break
        mutation = drawn[number]
        key = mutation.key_in(laboratory.text_of(mutation.file))
        if not laboratory.compile_mutant(mutation):
            fate = "does not compile"
        elif killer := laboratory.first_killer():
            fate = f"killed by {killer}"
            killed += 1
        elif key in harmless:
            fate = "harmless"
            excused += 1
        else:
            fate = "survived"
            survivors.append(key)
        print(f"{number:4} {mutation}: {fate}", flush=True)

    print(f"\nThe tests killed {killed} of {killed + len(survivors)}; {excused} more are listed as harmless.")
    print("".join(f"Survivor: {survivor}\n" for survivor in survivors), end="")
    return killed >= KILLED_SHARE_MIN * (killed + len(survivors))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="how many mutants that compile (default 200)")
    parser.add_argument("--seed", type=int, default=1, help="decides which are drawn (default 1)")
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="just the draws with these numbers")
    options = parser.parse_args()
    if options.count < 1:
        parser.error("--count must be at least 1, or nothing would be tested")

    programs = sorted({detector.split()[0] for detector in DETECTORS})
    subprocess.run(["cmake", "--preset", "release"], cwd=ROOT, check=True, stdout=sys.stderr)
    subprocess.run(["cmake", "--build", BUILD, "--target", *programs], check=True, stdout=sys.stderr)
    return 0 if measure(options.count, options.seed, options.only) else 1


if __name__ == "__main__":
    sys.exit(main())
