"""Every small change that can be made to a C++ source mechanically.

It reads text, and relies on clang-format: binary operators have a space on each side, and templates' brackets do not.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# Assertions say what cannot happen, so changing one tests nothing.
NOT_CODE = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"|(?<!\w)'(?:\\.|[^'\\])'|^\#.*"""
    r"|\b(?:STOCKADE_\w*ASSERT|static_assert)\([\s\S]*?\);$",
    re.MULTILINE,
)
COMPARISON = re.compile(r"(?<= )(?:<=|>=|==|!=|<|>)(?=\s)")
NEIGHBOUR = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "true": "false", "false": "true"}
CONSTANT = re.compile(r"(?<![\w.'])(?:0x[\dA-F']+|0b[01']+|\d[\d']*)(?=[UL]*\b)|\b(?:true|false)\b")
# One whole line: a guard, a short loop, a jump, a call or an assignment. A declaration has a space before its name.
STATEMENT = re.compile(
    r"(?<=[;{}:]\n)\s*?^ +("
    r"(?:(?:if|for|while) \(|break|continue|\+\+|--|(?!return\b)[\w:.]+(?:[(\[]|->| [-+|&^]?= )).*;"
    r")(?= *$)",
    re.MULTILINE,
)
OPENS_A_FUNCTION = re.compile(r"\)(?: const| noexcept| override)* $")


@dataclass(frozen=True)
class Mutation:
    file: Path  # from the root of the project
    line: int
    start: int
    old: str
    new: str

    def applied_to(self, text: str) -> str:
        return text[:self.start] + self.new + text[self.start + len(self.old):]

    def key_in(self, text: str) -> str:
        """Its name in harmless.txt: the changed line, which outlasts edits to the rest of the file."""
        is_dropped = self.new == ";"
        line = (text if is_dropped else self.applied_to(text)).splitlines()[self.line - 1].strip()
        return f"{self.file} {'without' if is_dropped else 'with'} {line}"

    def __str__(self) -> str:
        change = f"`{self.old}` to `{self.new}`" if self.new != ";" else f"without `{self.old}`"
        return f"{self.file}:{self.line} {change}"


def is_in_a_function(code: str) -> list[bool]:
    """For each character."""
    depth = 0  # of braces, within the function
    inside = []
    for at, character in enumerate(code):
        if character == "{" and (depth > 0 or OPENS_A_FUNCTION.search(code, max(0, at - 32), at)):
            depth += 1
        elif character == "}" and depth > 0:
            depth -= 1
        inside.append(depth > 0)
    return inside


def value_of(constant: str) -> int:
    """C++ writes an octal number with a leading 0, which Python refuses."""
    digits = constant.replace("'", "")
    return int(digits, 8 if re.fullmatch(r"0\d+", digits) else 0)


def mutations_of(file: Path, text: str) -> Iterator[Mutation]:
    code = NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)
    in_function = is_in_a_function(code)

    def mutation(span: tuple[int, int], new: str) -> Mutation:
        return Mutation(file, text.count("\n", 0, span[0]) + 1, span[0], text[slice(*span)], new)

    for found in (*COMPARISON.finditer(code), *CONSTANT.finditer(code)):
        # A header's other constants decide layouts, which the layers that are not compiled again would not follow.
        if file.suffix == ".cpp" or in_function[found.start()]:
            yield mutation(found.span(), NEIGHBOUR.get(found[0]) or str(value_of(found[0]) + 1))
    for found in STATEMENT.finditer(code):
        if in_function[found.start(1)]:
            yield mutation(found.span(1), ";")
