#!/usr/bin/env python3
"""Runs campaigns on the example games: sound ones must give no finding, and each planted fault must give its own.

    engines/check_examples.py sound [--time SECONDS] [EXAMPLE...]
    engines/check_examples.py planted [EXAMPLE...]

It exits with 77, which CTest reads as a skip, if a language is not installed.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from planted_faults import FAULTS, Fault

HERE = Path(__file__).resolve().parent
SKIPPED = 77
RUN_COUNTS = [25, 100, 400, 1600]


class Example(NamedTuple):
    command: str
    game_file: str
    sound_flags: tuple[str, ...] = ()
    content: tuple[str, ...] = ()
    build: str = ""


EXAMPLES = {
    "lua": Example("lua5.4 main.lua", "game.lua", sound_flags=("--lockstep",)),
    "python": Example("python3 adapter.py", "game.py"),
    "python-structures": Example("python3 adapter.py", "server.py", content=("hut.cfg",)),
    "python-tycoon": Example("python3 adapter.py", "game.py"),
    "javascript": Example("node adapter.mjs", "game.mjs"),
    "csharp": Example("mono game.exe", "Game.cs", build="mcs -out:game.exe Adapter.cs Game.cs"),
    "gdscript": Example("godot3-server --script adapter.gd", "game.gd"),
}


class Failure(Exception):
    pass


class Copy:
    """A sound copy of an example, in a scratch folder."""

    def __init__(self, name: str, scratch: str, stockade: Path) -> None:
        self.example = EXAMPLES[name]
        self.folder = Path(scratch) / name
        self.stockade = stockade
        shutil.copytree(HERE / "adapters" / name, self.folder)
        if name == "python":
            self.edit("self.held_by_a_neighbour()", "self.held_from_the_ground()")
        if self.example.build:
            subprocess.run(self.example.build.split(), cwd=self.folder, check=True)

    def edit(self, old: str, new: str) -> None:
        text = self.game_file.read_text()
        if text.count(old) != 1:
            raise Failure(f"{self.game_file.name} has {old!r} {text.count(old)} times")
        self.game_file.write_text(text.replace(old, new))
        shutil.rmtree(self.folder / "__pycache__", ignore_errors=True)

    @property
    def game_file(self) -> Path:
        return self.folder / self.example.game_file

    def run(self, *words: str) -> Any:
        command = [str(self.stockade), *words, "--engine", self.example.command, "--json", "--quiet"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            raise Failure(f"exit status {done.returncode}: {done.stderr}")
        return json.loads(done.stdout)

    def fuzz(self, *flags: str) -> Any:
        return self.run("fuzz", *self.example.content, "--jobs", "1", *flags)


def check_sound(copy: Copy, seconds: float | None) -> str:
    result = copy.fuzz(*copy.example.sound_flags, *(["--time", str(seconds)] if seconds else ["--runs", "60"]))
    if result["findings"]:
        raise Failure(result["findings"][0]["scenario"])
    lines_each = result["lines"] / result["actions"]
    if lines_each >= 10:
        raise Failure(f"it took {lines_each:.1f} lines for each action")
    return f"no finding in {result['actions']} actions and {result['seconds']:.1f} s, at {lines_each:.1f} lines each"


def check_planted(copy: Copy, fault: Fault) -> str:
    sound = copy.game_file.read_text()
    copy.edit(fault.old, fault.new)
    for runs in RUN_COUNTS:
        started = time.monotonic()
        result = copy.fuzz("--runs", str(runs), *fault.flags)
        shrinking = time.monotonic() - started - result["seconds"]
        if found := [finding for finding in result["findings"] if finding["id"] == fault.invariant]:
            break
    else:
        raise Failure(f"{fault.invariant} was not found, but {[finding['id'] for finding in result['findings']]}")

    # One fault can show under several causes. Each must replay, and one must be short.
    scenarios = {f"found-{number}.scenario": finding["scenario"] for number, finding in enumerate(found)}
    lengths = []
    for name, text in scenarios.items():
        (copy.folder / name).write_text(text)
        replay = copy.run("replay", name, *fault.flags)
        if fault.invariant not in [violation["invariant"] for violation in replay["violations"]]:
            raise Failure(f"this does not fail again:\n{text}")
        lengths.append(replay["steps"])
    if min(lengths) > fault.steps_max:
        raise Failure(f"each of these has more than {fault.steps_max} steps:\n{''.join(scenarios.values())}")
    copy.edit(copy.game_file.read_text(), sound)
    for name, text in scenarios.items():
        if not copy.run("replay", name, *fault.flags)["passed"]:
            raise Failure(f"this fails on the mended game too:\n{text}")
    return (f"{fault.invariant} within {result['runs']} runs and {result['seconds']:.2f} s, "
            f"shrunk in {shrinking:.1f} s to a length of {min(lengths)}, as {len(found)} finding(s)")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["sound", "planted"])
    parser.add_argument("examples", nargs="*", default=list(EXAMPLES))
    parser.add_argument("--time", type=float, help="for each sound game; by default it plays a few runs")
    parser.add_argument("--stockade", type=Path, default=HERE.parent / "build/bin/stockade")
    arguments = parser.parse_intermixed_args()

    cases: list[tuple[str, Fault | None]] = [(name, None) for name in arguments.examples]
    if arguments.kind == "planted":
        cases = [(fault.example, fault) for fault in FAULTS if fault.example in arguments.examples]
    for name, _ in cases:
        if not shutil.which(program := EXAMPLES[name].command.split()[0]):
            print(f"{program} is not installed")
            return SKIPPED

    failures = 0
    for name, fault in cases:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                copy = Copy(name, scratch, arguments.stockade.resolve())
                outcome = check_planted(copy, fault) if fault else check_sound(copy, arguments.time)
            except Failure as failure:
                outcome = f"FAILED: {failure}"
                failures += 1
        print(f"{fault.name if fault else name}: {outcome}", flush=True)
    return 1 if failures or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
