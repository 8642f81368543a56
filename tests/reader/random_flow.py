#!/usr/bin/env python3
"""random_flow.py FOLDER FIRST COUNT: writes scenes of random control flow, with their results.

Each invocation mixes a number into a hash at every statement that it passes, and the hash decides
every branch. The shader goes through glslang, and for odd seeds through spirv-opt too.
"""

import random
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

INVOCATIONS = 16
WORD = 2**32

# The hash and a second variable, which functions take as `inout`. A statement gives how it ends.
State = list[int]
Run = Callable[[State], str]


@dataclass(frozen=True)
class Code:
    text: str
    run: Run


@dataclass(frozen=True)
class Scope:
    rng: random.Random
    callees: list[Code]
    depth: int
    exits: tuple[str, ...] = ("return",)


def mixed(first: int, second: int) -> int:
    product = (first ^ second) * 2654435761 % WORD
    return product ^ product >> 15


def assignment(scope: Scope) -> Code:
    target, number = scope.rng.randrange(2), scope.rng.randrange(1000)

    def run(state: State) -> str:
        state[target] = mixed(state[0], (state[1] + number) % WORD)
        return ""

    return Code(f"{'hk'[target]} = mixed(h, k + {number}u);\n", run)


def call(scope: Scope) -> Code:
    index, callee = len(scope.callees) - 1, scope.callees[-1]

    def run(state: State) -> str:
        own = state.copy()
        has_returned = callee.run(own) == "return"
        state[:] = own[0] if has_returned else ~own[0] % WORD, own[1]
        return ""

    return Code(f"h = f{index}(h, k);\n", run)


def branch(scope: Scope) -> Code:
    modulus = scope.rng.randrange(2, 5)
    then = block(scope)
    otherwise = block(scope) if scope.rng.random() < 0.5 else Code("", lambda state: "")
    text = f"if (h % {modulus}u == 0u) {{\n{then.text}}}"
    return Code(
        text + (f" else {{\n{otherwise.text}}}\n" if otherwise.text else "\n"),
        lambda state: (otherwise if state[0] % modulus else then).run(state),
    )


def switch(scope: Scope) -> Code:
    inner = replace(scope, exits=(*scope.exits, "break"))
    labels = scope.rng.sample([0, 1, 2, 3, None], scope.rng.randrange(1, 5))
    cases = [block(inner) for _ in labels]

    def run(state: State) -> str:
        label = state[0] % 4 if state[0] % 4 in labels else None
        first = labels.index(label) if label in labels else len(cases)
        for case in cases[first:]:
            if ending := case.run(state):
                return "" if ending == "break" else ending
        return ""

    heads = ["default:\n" if label is None else f"case {label}u:\n" for label in labels]
    body = "".join(head + case.text for head, case in zip(heads, cases))
    return Code(f"switch (h % 4u) {{\n{body}}}\n", run)


def loop(scope: Scope) -> Code:
    count, name = scope.rng.randrange(1, 4), f"i{scope.rng.randrange(10**9)}"
    body = block(replace(scope, exits=("return", "break", "continue")))

    def run(state: State) -> str:
        for _ in range(count):
            if (ending := body.run(state)) in ("break", "return"):
                return "" if ending == "break" else ending
        return ""

    forms = [
        f"for (int {name} = 0; {name} < {count}; {name}++) {{\n{body.text}}}\n",
        f"int {name} = 0;\ndo {{\n{body.text}}} while (++{name} < {count});\n",
        f"int {name} = 0;\nwhile (true) {{\nif ({name}++ == {count}) break;\n{body.text}}}\n",
    ]
    return Code(scope.rng.choice(forms), run)


def block(scope: Scope, length: int = 0) -> Code:
    kinds = [assignment] * 3 + [call] * bool(scope.callees)
    kinds += [branch, branch, branch, switch, loop] * bool(scope.depth)
    inner = replace(scope, depth=scope.depth - 1)
    statements = [scope.rng.choice(kinds)(inner) for _ in range(length or scope.rng.randint(1, 2))]
    if not length and scope.rng.random() < 0.4:
        way = scope.rng.choice(scope.exits)
        statements.append(Code("return h;\n" if way == "return" else f"{way};\n", lambda _: way))

    def run(state: State) -> str:
        return next(filter(None, (statement.run(state) for statement in statements)), "")

    return Code("".join(statement.text for statement in statements), run)


def write_scene(folder: Path, seed: int) -> None:
    rng = random.Random(seed)
    functions: list[Code] = []
    for depth, length in (2, 2), (rng.randint(1, 3), rng.randint(2, 12)):
        functions.append(block(Scope(rng, functions.copy(), depth), length))
    last = call(Scope(rng, functions, 0))
    source = folder / f"{seed}.comp"
    source.write_text(
        f"#version 450\nlayout(local_size_x = {INVOCATIONS}) in;\n"
        "layout(std430, binding = 0) buffer Results { uvec2 results[]; };\n"
        "uint mixed(uint a, uint b) { a = (a ^ b) * 2654435761u; return a ^ a >> 15; }\n"
        + "".join(
            f"uint f{index}(uint h, inout uint k) {{\n{function.text}return ~h;\n}}\n"
            for index, function in enumerate(functions)
        )
        + f"void main() {{\nuint h = gl_LocalInvocationIndex, k = 1u;\n{last.text}"
        "results[gl_LocalInvocationIndex] = uvec2(h, k);\n}\n"
    )
    module = source.with_suffix(".spv")
    subprocess.run(["glslangValidator", "--quiet", "-V", "-o", module, source], check=True)
    if seed % 2:
        subprocess.run(["spirv-opt", "-O", "-o", module, module], check=True)
    states = [[index, 1] for index in range(INVOCATIONS)]
    for state in states:
        last.run(state)
    source.with_suffix(".scene").write_text(
        f"scene 1\nspirv compute {module.read_bytes().hex()}\nbuffer results {8 * INVOCATIONS}\n"
        "bind all storage 0 results\ndispatch 1 1 1\n"
        f"expect buffer results 0 u32 {' '.join(f'{h} {k}' for h, k in states)}\n"
    )


if __name__ == "__main__":
    for number in range(int(sys.argv[2]), int(sys.argv[2]) + int(sys.argv[3])):
        write_scene(Path(sys.argv[1]), number)
