"""Makes programs with one changed source file, from the commands and the libraries of an existing Ninja build."""

import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Compilation:
    command: str  # without its input and its outputs
    unit: Path  # what the compiler is given: one source, or a unity batch that includes several


class Build:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scratch = folder / "mutants"
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir()
        self.programs = set(re.findall(r"^bin/(\S+):", self.output_of("ninja -t targets all"), re.MULTILINE))

    def output_of(self, command: str) -> str:
        done = subprocess.run(command, shell=True, cwd=self.folder, check=False, capture_output=True, text=True)
        if done.returncode != 0:
            raise SystemExit(f"error: `{command[:200]}` failed\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return done.stdout

    @cache
    def compilations_of(self, library: str) -> dict[Path, Compilation]:
        """By source, from the root of the project."""
        found = {}
        for line in self.output_of(f"ninja -t commands stockade_{library}").splitlines():
            if f"/stockade_{library}.dir/" not in line or " -MD " not in line:
                continue
            unit = self.folder / shlex.split(line)[-1]
            sources = re.findall(r'^#include "(.*)"', unit.read_text(), re.M) if unit.parent.name == "Unity" else [unit]
            for source in map(Path, sources):
                if source.is_relative_to(ROOT / library):
                    found[source.relative_to(ROOT)] = Compilation(line.split(" -MD ")[0], unit)
        return found

    @cache
    def links_for(self, program: str) -> dict[str, str]:
        """The commands that link a program, and the programs that it runs, by their names."""
        lines = self.output_of(f"ninja -t commands bin/{program}").splitlines()
        return {found[1]: line for line in lines if (found := re.search(r" -o bin/(\S+) ", line))}

    @cache
    def replaceable_batch(self, compilation: Compilation, left_out: Path | None) -> Path:
        """A unity batch has inlined its files' functions into each other, which would hide a mutant from its
        neighbours. Compiled as for a shared library, it calls them by name."""
        batch = self.scratch / f"batch-{len(list(self.scratch.glob('batch-*.o')))}.o"
        unit = batch.with_suffix(".cpp")
        unit.write_text(compilation.unit.read_text().replace(f'#include "{left_out}"', ""))
        files = shlex.join(["-o", str(batch), "-c", str(unit)])
        self.output_of(f"{compilation.command} -w -g0 -fPIC -fsemantic-interposition {files}")
        return batch


class Variant:
    """The programs of a build, with the text of one file replaced. `sources` are those to compile again for it."""

    def __init__(self, build: Build, name: str, library: str, file: Path, text: str, sources: list[Path]) -> None:
        self.build, self.library, self.file, self.sources = build, library, file, sources
        self.folder = build.scratch / name
        shutil.rmtree(self.folder, ignore_errors=True)
        (self.folder / file).parent.mkdir(parents=True)
        (self.folder / file).write_text(text)
        self.bin = self.folder / "bin"
        self.bin.mkdir()

    def compile(self) -> bool:
        compilation = self.build.compilations_of(self.library)[self.sources[0]]
        unit = self.folder / "unit.cpp"
        unit.write_text("".join(f'#include "{source}"\n' for source in self.sources))
        command = compilation.command.replace(" -I", f" -I{shlex.quote(str(self.folder))} -I", 1)
        # Unoptimised, to compile quickly, and with the assertions that the tests have under the sanitizers.
        command += " -w -O0 -g0 -UNDEBUG -D_GLIBCXX_ASSERTIONS"
        if self.file.suffix == ".hpp":
            command += " -fkeep-inline-functions"  # the tests may call one that the layer itself does not
        command += " " + shlex.join(["-o", str(self.folder / "unit.o"), "-c", str(unit)])
        return subprocess.run(command, shell=True, cwd=self.build.folder, capture_output=True).returncode == 0

    def link(self, program: str) -> None:
        objects = [self.folder / "unit.o"]
        compilation = self.build.compilations_of(self.library)[self.sources[0]]
        if compilation.unit.parent.name == "Unity":
            # A global that both objects define would be constructed and destroyed twice.
            has_globals = re.search(r" [BD] ", self.build.output_of(f"nm {shlex.quote(str(objects[0]))}"))
            objects.append(self.build.replaceable_batch(compilation, ROOT / self.file if has_globals else None))
        for name, command in self.build.links_for(program).items():
            if (self.bin / name).exists() or f"/libstockade_{self.library}.a" not in command:
                continue
            # Of two definitions the linker keeps the first, so these go before the program's own objects too.
            first = re.search(r" (?=\S+\.o )", command)
            assert first is not None
            command = f"{command[:first.start()]} {shlex.join(map(str, objects))}{command[first.start():]}"
            flags = f"-fuse-ld=mold -Wl,--allow-multiple-definition -o {shlex.quote(str(self.bin / name))}"
            self.build.output_of(command.replace(f" -o bin/{name} ", f" {flags} "))
