"""Where the members of a test's uniform blocks lie. Piglit asks GL; a scene must know."""

import math
import re
from dataclasses import dataclass, field

from shader_test import Unsupported, declare, version_of, without_comments

NUMBERS = re.compile(r"(?:(i64|u64|[biud]?)(?:vec(\d)|mat(\d)(?:x(\d))?))"
                     r"|(float|double|u?int(?:64(?:_t)?)?|bool)")
SCENE_TYPES = {"": "f32", "float": "f32", "d": "f64", "double": "f64", "i": "i32", "int": "i32",
               "u": "u32", "uint": "u32", "b": "i32", "bool": "i32", "i64": "i64",
               "int64_t": "i64", "u64": "u64", "uint64_t": "u64", "int64": "i64",
               "uint64": "u64"}
BLOCK = re.compile(r"((?:layout\s*\([^)]*\)\s*)*)\buniform\s+(?!struct\b)"
                   r"(\w+)\s*\{([^}]*)\}([^;]*);")


@dataclass
class Numbers:
    """A scalar, a vector or a matrix."""
    scalar: str
    rows: int
    columns: int

    @property
    def width(self) -> int:
        return int(self.scalar[1:]) // 8


@dataclass
class Place:
    binding: int
    offset: int
    matrix_stride: int = 16
    row_major: bool = False


def numbers_of(glsl_type: str) -> Numbers:
    found = NUMBERS.fullmatch(glsl_type)
    if not found:
        raise Unsupported("has a value of an unknown type")
    return Numbers(SCENE_TYPES[found[5] or found[1]], int(found[2] or found[4] or found[3] or 1),
                   int(found[3] or 1))


def round_up(value: int, step: int) -> int:
    return -(-value // step) * step


def lengths_of(text: str) -> list[int]:
    lengths = re.findall(r"\[\s*(\w*)\s*\]", text)
    if not all(length.isdigit() for length in lengths):
        raise Unsupported("sizes a uniform block with an expression")
    return [int(length) for length in lengths]


@dataclass
class Layout:
    """Of one type under std140. Its parts' names are what follows the variable's."""
    size: int = 0
    alignment: int = 16
    parts: dict[str, Place] = field(default_factory=dict)

    def add(self, name: str, part: "Layout", offset: int) -> None:
        for rest, place in part.parts.items():
            self.parts[name + rest] = Place(0, offset + place.offset, place.matrix_stride,
                                            place.row_major)
        self.size = offset + part.size
        self.alignment = max(self.alignment, part.alignment)


class Blocks:
    def __init__(self, shaders: dict[str, str]) -> None:
        """Gives each block in the shaders a binding, and the layout std140."""
        code = without_comments("".join(shaders.values()))
        self.structs: dict[str, str] = dict(re.findall(r"struct\s+(\w+)\s*\{([^}]*)\}", code))
        self.places: dict[str, Place] = {}
        self.sizes: dict[int, int] = {}  # by binding
        self.bindings: dict[str, int] = {}
        self.row_major = bool(re.search(r"row_major[^;{]*\)\s*uniform\s*;", code))
        for stage, glsl in shaders.items():
            if BLOCK.search(glsl):
                glsl = BLOCK.sub(self.add_block, without_comments(glsl))
                if version_of(glsl) < 420:
                    glsl = declare(glsl, "#extension GL_ARB_shading_language_420pack : require")
                shaders[stage] = glsl

    def add_block(self, block: re.Match[str]) -> str:
        qualifiers, name, members, instance = block.groups()
        stated = re.search(r"binding\s*=\s*(\d+)", qualifiers)
        binding = self.bindings.setdefault(
            name, int(stated[1]) if stated else max(self.sizes, default=-1) + 1)
        layout = self.struct_layout(members, self.majority(qualifiers, self.row_major))
        for element in range(math.prod(lengths_of(instance))):
            self.sizes[binding + element] = layout.size
        for member, place in layout.parts.items():
            place.binding = binding
            self.places[name + member if instance.strip() else member[1:]] = place
        text = re.sub(r"\b(shared|packed)\b", "std140", block[0])
        return f"layout(std140, binding = {binding}) {text}"

    @staticmethod
    def majority(qualifiers: str, otherwise: bool) -> bool:
        stated = re.findall(r"(row|column)_major", qualifiers)
        return bool(stated[-1] == "row") if stated else otherwise

    def struct_layout(self, members: str, row_major: bool) -> Layout:
        layout = Layout()
        for member in filter(str.strip, members.split(";")):
            found = re.fullmatch(r"\s*((?:layout\s*\([^)]*\)\s*)*)(?:(?:uniform|highp)\s+)*"
                                 r"(\w+)\s*((?:\[\w*\]\s*)*)([^#]+)", member)
            if not found or "align" in found[1]:
                raise Unsupported("has a uniform block that is hard to lay out")
            for declarator in found[4].split(","):
                part = self.layout_of(found[2], lengths_of(declarator + found[3]),
                                      self.majority(found[1], row_major))
                stated = re.search(r"offset\s*=\s*(\d+)", found[1])
                layout.add("." + declarator.partition("[")[0].strip(), part,
                           int(stated[1]) if stated else round_up(layout.size, part.alignment))
        layout.size = round_up(layout.size, layout.alignment)
        return layout

    def layout_of(self, glsl_type: str, lengths: list[int], row_major: bool) -> Layout:
        if lengths:
            element = self.layout_of(glsl_type, lengths[1:], row_major)
            stride = round_up(element.size, max(element.alignment, 16))
            array = Layout()
            for index in range(lengths[0]):
                array.add(f"[{index}]", element, index * stride)
            array.size = lengths[0] * stride
            return array
        if glsl_type in self.structs:
            return self.struct_layout(self.structs[glsl_type], row_major)
        numbers = numbers_of(glsl_type)
        if numbers.columns == 1:
            return Layout(numbers.rows * numbers.width,
                          (4 if numbers.rows == 3 else numbers.rows) * numbers.width,
                          {"": Place(0, 0)})
        vectors, length = ((numbers.rows, numbers.columns) if row_major
                           else (numbers.columns, numbers.rows))
        stride = round_up(length * numbers.width, 16)
        return Layout(vectors * stride, stride, {"": Place(0, 0, stride, row_major)})
