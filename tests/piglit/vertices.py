"""A test's [vertex data], as a buffer and attributes."""

import re
import struct

from blocks import numbers_of
from shader_test import Unsupported

# By piglit's name: the format in `struct`, and the type in a scene.
STORED = {"byte": ("b", "i8"), "ubyte": ("B", "u8"), "short": ("h", "i16"),
          "ushort": ("H", "u16"), "int": ("i", "i32"), "uint": ("I", "u32"),
          "float": ("f", "f32"), "double": ("d", "u32")}
MOST_ATTRIBUTES = 16


def pack(code: str, word: str) -> bytes:
    """Piglit spells out any type's bits in hexadecimal, and ignores a suffix."""
    found = re.match(r"([-+]?0x[0-9a-f]+)|([-+]?\d*)(inf|nan|[.\d]*(e[-+]?\d+)?)", word.lower())
    assert found
    if code in "fd" and not found[1]:
        return struct.pack(code, float(found[0]))
    size = struct.calcsize(code)
    value = int(found[1], 16) if found[1] else int(found[2])
    return (value % (1 << 8 * size)).to_bytes(size, "little")


class Inputs:
    """Chooses locations for the vertex shader's inputs. Doubles are fed as pairs of uints."""

    def __init__(self, glsl: str) -> None:
        self.glsl = glsl
        self.locations: dict[str, int] = {}
        self.commands: list[str] = []
        self.next = 0

    def location(self, name: str, size: int) -> int:
        """`size` is the locations of one element."""
        if name.isdigit():
            return int(name)
        if name not in self.locations:
            stated = re.search(rf"location\s*=\s*(\d+)[^;]*\b{name}\b[^;]*;", self.glsl)
            array = re.search(rf"\b(?:in|attribute)\b[^;(]*\b{name}\s*\[(\d+)\]", self.glsl)
            self.locations[name] = int(stated[1]) if stated else self.next
            size *= int(array[1]) if array else 1
            self.next = max(self.next, self.locations[name] + size)
            if self.next > MOST_ATTRIBUTES:
                raise Unsupported(f"needs more than {MOST_ATTRIBUTES} vertex attributes")
            if re.search(rf"\b{name}\b", self.glsl):
                self.commands.append(f"location {name} {self.locations[name]}")
        return self.locations[name]

    def feed(self, lines: list[str]) -> None:
        codes: list[str] = []
        attributes: list[tuple[int, str, int]] = []
        offset = 0
        for heading in lines[0].split():
            found = re.fullmatch(r"(\w+)(?:\[(\d+)\])?/(\w+)/(\w+)(?:/(\d))?", heading)
            if not found or found[3] not in STORED:
                raise Unsupported("has vertex data of an unknown type")
            code, scene_type = STORED[found[3]]
            rows, columns = int(found[4]) if found[4].isdigit() else 0, 1
            if not rows:
                rows, columns = numbers_of(found[4]).rows, numbers_of(found[4]).columns
            components = rows * (2 if code == "d" else 1)
            span = 2 if components > 4 else 1
            if span > 1 and found[1].isdigit():
                raise Unsupported("feeds more than four words through one location")
            name = "piglit_vertex" if found[1] == "gl_Vertex" else found[1]
            first = self.location(name, columns * span) + span * (
                int(found[2] or 0) * columns + int(found[5] or 0))
            offset = -(-offset // 4) * 4
            for part in range(span):
                attributes.append((first + part, f"{scene_type}x{min(components - 4 * part, 4)}",
                                   offset + 16 * part))
            offset += rows * struct.calcsize(code)
            codes += [code] * rows + [""]
        self.write(codes, attributes, lines[1:])

    def write(self, codes: list[str], attributes: list[tuple[int, str, int]],
              rows: list[str]) -> None:
        """An empty code pads to a whole word."""
        data = b""
        for row in rows:
            words = row.split()
            if len(words) != sum(map(bool, codes)):
                raise Unsupported("has ragged vertex data")
            for code in codes:
                data += pack(code, words.pop(0)) if code else bytes(-len(data) % 4)
        self.commands += [f"buffer vertices {len(data)}", f"write vertices 0 hex {data.hex()}"]
        self.commands += [f"attribute {index} vertices {kind} {offset} {len(data) // len(rows)}"
                          for index, kind, offset in attributes]
