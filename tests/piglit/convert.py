#!/usr/bin/env python3
"""Writes piglit's shader tests as scenes of plain GLSL, for `refract run --import`.

Whether a test converts depends on its text and on excluded.txt, never on Refract.
"""

import argparse
import hashlib
import re
from collections import Counter, defaultdict
from pathlib import Path

import shader_test
from converter import scene_of
from shader_test import Unsupported

# The words of a generated test's name that only vary its types.
TYPE_WORD = re.compile(r"(\w+_)?(float|double|u?int(64_t)?|bool|u?byte|u?short"
                       r"|(i64|u64|[biud])?(vec|mat)[\dx]+)(_array\d)?|position|\d+")


def read_exclusions() -> list[tuple[re.Pattern[str], str]]:
    exclusions = []
    reason = ""
    for line in Path(__file__).with_name("excluded.txt").read_text().splitlines():
        if line.startswith(" "):
            exclusions.append((re.compile(line.strip()), reason))
        elif line and not line.startswith("#"):
            reason = line
    return exclusions


def find_families(piglit: Path) -> list[list[Path]]:
    """Generated tests that differ only in their types are a family, in an order that is fixed but
    mixes them. Each written test is one alone."""
    families = defaultdict(list)
    for path in sorted(path.relative_to(piglit) for path in piglit.rglob("*.shader_test")):
        words = path.stem.split("-")
        if path.parts[0] == "generated_tests":
            words = [word for word in words if not TYPE_WORD.fullmatch(word)]
        families[path.parent, tuple(words)].append(path)
    return [sorted(family, key=lambda path: hashlib.sha256(bytes(path)).digest())
            for family in families.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("piglit", type=Path, help="the folder that holds generated_tests")
    parser.add_argument("output", type=Path, help="the folder for the scenes")
    parser.add_argument("--all", action="store_true",
                        help="every test, not one of those that differ only in their types")
    options = parser.parse_args()

    exclusions = read_exclusions()
    reasons: Counter[str] = Counter()
    converted = 0
    for family in find_families(options.piglit):
        for path in family:
            try:
                for pattern, reason in exclusions:
                    if pattern.search(str(path.with_suffix(""))):
                        raise Unsupported(reason)
                scene = scene_of(shader_test.read((options.piglit / path).read_text("latin-1")))
            except Unsupported as reason:
                reasons[str(reason)] += 1
                continue
            target = options.output / path.with_suffix(".scene")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(scene)
            converted += 1
            if not options.all:
                break
    for text, count in reasons.most_common():
        print(f"{count:6} left out: {text}")
    print(f"{converted} converted")


if __name__ == "__main__":
    main()
