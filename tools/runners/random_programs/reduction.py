"""Shrinks a program for as long as it goes on failing in the same way."""

import re
from collections.abc import Callable, Iterator, Sequence

from runners.random_programs.comparison import REFERENCE, run_programs

TOKEN = re.compile(r""""(?:\\.|[^"\\\n])*"|[()\[\]{}]""")


def symptom(shell: Sequence[str], options: Sequence[str], program: str) -> str:
    """Empty if the program agrees with the interpreter, or fails there too."""
    expected, = run_programs([*shell, *REFERENCE], [program])
    if expected.failure:
        return ""
    actual, = run_programs([*shell, *options], [program])
    return actual.failure or ("differs" if actual.hashes != expected.hashes else "")


def bracketed_spans(text: str) -> Iterator[tuple[int, int]]:
    opened = []
    for match in TOKEN.finditer(text):
        if match[0] in "([{":
            opened.append(match.start())
        elif match[0] in ")]}" and opened:
            yield opened.pop(), match.end()


def edits(text: str) -> list[tuple[int, int, str]]:
    """Spans and their replacements, from the end of the text, with outer spans before inner ones."""
    found = {(*line.span(), "") for line in re.finditer(r"(?m)^.*\n", text)
             if line[0].count("{") == line[0].count("}")}
    for start, end in bracketed_spans(text):
        inside = text[start + 1:end - 1]
        if text[start] == "(" and len(inside) > 1:
            found.add((start, end, "(1)"))
        elif text[start] == "{" and inside.strip():
            found.add((start, end, "{}"))
        if text[start] == "{" and "\n" in inside:
            first, last = text.rfind("\n", 0, start) + 1, text.find("\n", end) + 1
            found |= {(first, last, ""), (first, last, inside.lstrip("\n"))}
    return sorted(found, key=lambda edit: (-edit[1], edit[0], len(edit[2])))


def shrink(text: str, still_fails: Callable[[str], bool]) -> str:
    while True:
        before, untouched = text, len(text)
        for start, end, replacement in edits(text):
            candidate = text[:start] + replacement + text[end:]
            if end <= untouched and len(candidate) < len(text) and still_fails(candidate):
                text, untouched = candidate, start
        if text == before:
            return text


def reduce_program(shell: Sequence[str], options: Sequence[str], program: str) -> str:
    wanted = symptom(shell, options, program)
    if not wanted:
        raise SystemExit("Alone, and with these options, the program agrees with the interpreter.")
    return shrink(program, lambda candidate: symptom(shell, options, candidate) == wanted)
