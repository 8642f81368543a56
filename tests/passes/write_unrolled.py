"""usage: write_unrolled.py FOLDER COUNT

Writes scenes whose fragment shader is a random loop, unrolled. Some have a flaw that forbids
rolling it up whole. Every value is a small whole number, so the results are exact.
"""
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

TEXELS = [3, -1, 4, 1, -5, 9, 2, -6]
UNIFORMS = [(37 * word + 9) % 101 - 50 for word in range(256)]
FIXED_UNIFORMS = 4
BOUND = 999
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "FPAdd32": lambda left, right: left + right,
    "FPMul32": lambda left, right: left * right,
    "FPMin32": min,
    "FPMax32": max,
}


@dataclass(frozen=True)
class Value:
    text: str
    number: int


@dataclass(frozen=True)
class Source:
    """Step `index` of the iteration `distance` before this one; word `index` of the cbuf, which
    moves by `distance` in each iteration; or else a uniform or a constant."""

    kind: str
    index: int
    distance: int = 0


@dataclass(frozen=True)
class Step:
    action: str
    sources: tuple[Source, Source]


def constant(number: int) -> Value:
    return Value(f"{number}.0", number)


class Shader:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.uniforms = [self.read(word) for word in range(FIXED_UNIFORMS)]

    def read(self, word: int) -> Value:
        """A word past the end is 0."""
        return self.define(f"GetCbufF32 0, {4 * word}", (UNIFORMS[word:] or [0])[0])

    def define(self, instruction: str, number: int = 0) -> Value:
        name = f"%{len(self.lines)}"
        self.lines.append(f"{name} = {instruction}")
        return Value(name, number)

    def label(self) -> str:
        name = f"$at{len(self.lines)}"
        self.lines.append(f"{name}:")
        return name

    def sample(self, place: Value) -> Value:
        width = len(TEXELS)
        across = self.define(f"FPFma32 {place.text}, {1 / width}, {0.5 / width}")
        at = self.define(f"CompositeConstructF32x2 {across.text}, 0.5")
        texel = self.define(f"ImageSampleExplicitLod 0, {at.text}, 0.0, _")
        return self.define(f"CompositeExtractF32x4 {texel.text}, 0", TEXELS[place.number % width])

    def sample_if_less(self, left: Value, right: Value) -> Value:
        is_less = self.define(f"FPOrdLessThan32 {left.text}, {right.text}")
        before = self.label()
        self.lines.append(f"if {is_less.text}")
        then = self.label()
        texel = self.sample(left)
        self.lines.append("endif")
        number = texel.number if left.number < right.number else right.number
        return self.define(f"Phi F32 [{texel.text}, {then}], [{right.text}, {before}]", number)

    def perform(self, action: str, left: Value, right: Value) -> Value:
        if action == "branch":
            return self.sample_if_less(left, right)
        if action == "sample":
            action, left = "FPAdd32", self.sample(left)
        number = ARITHMETIC[action](left.number, right.number)
        result = self.define(f"{action} {left.text}, {right.text}")
        return self.define(
            f"FPClamp32 {result.text}, -{BOUND}.0, {BOUND}.0", max(-BOUND, min(number, BOUND))
        )


def choose_source(rng: random.Random, step: int, steps: int) -> Source:
    kinds = ["uniform", "constant", "table", "array", "carried"]
    kind = rng.choice(kinds + ["inner"] * min(step, 2))
    if kind == "inner":
        return Source("step", rng.randrange(step))
    if kind == "carried":
        return Source("step", rng.randrange(steps), 2 if rng.random() < 0.05 else 1)
    if kind == "array":
        return Source(kind, rng.randrange(120, 136), rng.choice([4, 4, 8, -4, -8, 12, 2]))
    return Source(kind, rng.randrange(FIXED_UNIFORMS))


def choose_step(rng: random.Random, step: int, steps: int) -> Step:
    """Each takes the one before it, so that none is dead."""
    action = rng.choice([*ARITHMETIC, "FPAdd32"]) if step % 5 else rng.choice(["sample", "branch"])
    chain = Source("step", (step - 1) % steps, 0 if step else 1)
    return Step(action, (chain, choose_source(rng, step, steps)))


def unroll(rng: random.Random, shader: Shader) -> list[list[Value]]:
    steps = rng.randint(2, 18)
    body = [choose_step(rng, step, steps) for step in range(steps)]
    done = [[rng.choice(shader.uniforms) for _ in body] for _ in range(2)]

    def value(source: Source) -> Value:
        if source.kind == "step":
            return done[-1 - source.distance][source.index]
        if source.kind == "array":
            slip = 4 * (rng.random() < 0.01)
            return shader.read(source.index + source.distance * (len(done) - 3) + slip)
        if source.kind == "uniform":
            return shader.uniforms[source.index]
        return constant(rng.randint(2, 99) if source.kind == "table" else source.index + 2)

    for _ in range(rng.randint(6, 14)):
        done.append([])
        for index, step in enumerate(body):
            if rng.random() < 0.005:
                step = choose_step(rng, index, steps)
            done[-1].append(shader.perform(step.action, *map(value, step.sources)))
    return done


def scene(seed: int) -> str:
    rng = random.Random(seed)
    shader = Shader()
    done = unroll(rng, shader)
    results = [done[-1][-1]] + [
        rng.choice(rng.choice(done) if rng.random() < 0.1 else done[-1]) for _ in range(3)
    ]
    shader.lines += [f"SetFragColor 0, {at}, {result.text}" for at, result in enumerate(results)]
    body = "\n".join(shader.lines)
    return f"""scene 1
shader vertex
%x = GetAttribute Generic0X, 0
%y = GetAttribute Generic0Y, 0
SetAttribute PositionX, %x, 0
SetAttribute PositionY, %y, 0
end
shader fragment
cbuf 0 size={4 * len(UNIFORMS)}
texture 0 2d
{body}
end
buffer corners 24
write corners 0 f32 -1 -1 3 -1 -1 3
attribute 0 corners f32x2 0 0
buffer data {4 * len(UNIFORMS)}
write data 0 f32 {" ".join(map(str, UNIFORMS))}
bind fragment cbuf 0 data
texture row 2d r32f {len(TEXELS)} 1 1 1
texels row 0 f32 {" ".join(map(str, TEXELS))}
sampler wrap wrap=repeat
bind fragment texture 0 row wrap
texture results 2d rgba32f 1 1 1 1
target results
draw triangles 0 3
tolerance 0
expect texels results 0 f32 {" ".join(str(result.number) for result in results)}
"""


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for seed in range(int(sys.argv[2])):
        (folder / f"{seed}.scene").write_text(scene(seed))
