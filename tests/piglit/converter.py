"""A test's commands, as those of a scene."""

import re
from typing import Callable

import textures
from blocks import Blocks, Numbers, Place, numbers_of
from shader_test import ShaderTest, Unsupported, without_comments
from vertices import Inputs, pack

CODES = {"f32": "f", "f64": "d", "i32": "i", "u32": "I", "i64": "q", "u64": "Q"}
TOPOLOGIES = """points lines line_loop line_strip triangles triangle_strip triangle_fan patches
    lines_adjacency line_strip_adjacency triangles_adjacency triangle_strip_adjacency""".split()

Handler = Callable[..., None]
HANDLERS: list[tuple[re.Pattern[str], Handler]] = []


def command(pattern: str) -> Callable[[Handler], Handler]:
    """The method gets the pattern's groups. Brackets and commas count as spaces."""
    def register(handler: Handler) -> Handler:
        HANDLERS.append((re.compile(pattern), handler))
        return handler
    return register


def floats(text: str) -> list[float]:
    return [float(word.removesuffix("f")) for word in text.split()]


def spell(values: list[float]) -> str:
    return " ".join(f"{value:.9g}" for value in values)


def scalars(numbers: Numbers, text: str) -> list[bytes]:
    count = numbers.rows * numbers.columns
    words = (text.split() + ["0"] * count)[:count]
    return [pack(CODES[numbers.scalar], word) for word in words]


class Converter:
    def __init__(self, test: ShaderTest) -> None:
        self.width, self.height = test.size
        self.blocks = Blocks(test.shaders)
        self.code = without_comments("".join(test.shaders.values()))
        self.inputs = Inputs(without_comments(test.shaders.get("vertex", "")))
        self.lines: list[str] = []
        self.color = "0 0 0 0"
        self.patch_vertices = 3
        self.textures: dict[int, tuple[str, textures.Texture]] = {}
        self.unit = 0
        self.block: dict[str, int] = {}
        self.has_vertex_data = len(test.vertex_data) > 1
        if self.has_vertex_data:
            self.inputs.feed(test.vertex_data)
        for binding, size in self.blocks.sizes.items():
            self.make_buffer("cbuf", binding, size)
        self.project([float(index % 5 == 0) for index in range(16)])

    def convert(self, line: str) -> None:
        line = " ".join(re.sub(r"[(),]", " ", line).split())
        for pattern, handler in HANDLERS:
            if found := pattern.fullmatch(line):
                handler(self, *found.groups())
                return
        raise Unsupported("uses '" + re.sub(r" [^a-zA-Z].*", "", line[:40]) + "'")

    def make_buffer(self, kind: str, binding: int, size: int) -> None:
        if f"bind all {kind} {binding} {kind}{binding}" in self.lines:
            raise Unsupported("replaces a buffer")
        self.lines += [f"buffer {kind}{binding} {size}",
                       f"bind all {kind} {binding} {kind}{binding}"]

    @command(r"link success|(?:verify|active uniform|hint|memory barrier) .*|shade model smooth"
             r"|enable GL_PROGRAM_POINT_SIZE")
    def ignore(self) -> None:
        pass

    # ---- State ----

    @command(r"clear color (.*)")
    def clear_color(self, color: str) -> None:
        self.color = spell(floats(color))

    @command(r"clear")
    def clear(self) -> None:
        self.lines.append(f"clear {self.color}")

    @command(r"ortho ?(.*)")
    def ortho(self, edges: str) -> None:
        left, right, bottom, top = floats(edges) or [0, self.width, 0, self.height]
        across, up = right - left, top - bottom
        self.project([2 / across, 0, 0, 0, 0, 2 / up, 0, 0, 0, 0, -1, 0,
                      -(right + left) / across, -(top + bottom) / up, 0, 1])

    @command(r"frustum (.*)")
    def frustum(self, planes: str) -> None:
        left, right, bottom, top, near, far = floats(planes)
        across, up, deep = right - left, top - bottom, far - near
        self.project([2 * near / across, 0, 0, 0, 0, 2 * near / up, 0, 0,
                      (right + left) / across, (top + bottom) / up, -(far + near) / deep, -1,
                      0, 0, -2 * far * near / deep, 0])

    def project(self, matrix: list[float]) -> None:
        if "piglit_projection" in self.code:
            self.lines.append(f"uniform piglit_projection f32 {spell(matrix)}")

    @command(r"(enable|disable) GL_(?:CLIP_PLANE(\d)|DEPTH_TEST)")
    def switch(self, verb: str, plane: str | None) -> None:
        if plane and "gl_ClipDistance" not in self.code:
            raise Unsupported("reads or feeds GL's fixed functions")
        self.lines.append(f"{verb} " + (f"clip_distance{plane}" if plane else "depth_test"))

    @command(r"patch parameter vertices (\d+)")
    def patch(self, count: str) -> None:
        self.patch_vertices = int(count)

    @command(r"provoking vertex (first|last)")
    def provoking_vertex(self, which: str) -> None:
        self.lines.append(f"provoking_vertex {which}")

    # ---- Uniforms and buffers ----

    @command(r"(?:block|ubo) (binding|offset|array index|matrix stride|row major) (\d+)")
    def describe_block(self, name: str, value: str) -> None:
        self.block[name] = int(value)

    @command(r"uniform (\w+) (\S+) (.*)")
    def uniform(self, glsl_type: str, name: str, text: str) -> None:
        numbers = numbers_of(glsl_type)
        values = scalars(numbers, text)
        place = self.blocks.places.get(name) or self.blocks.places.get(name + "[0]")
        if not place and "binding" in self.block and not name.isdigit():
            place = Place(self.block["binding"], self.block.get("offset", 0),
                          self.block.get("matrix stride", 16), bool(self.block.get("row major")))
        if place:
            self.write_member(place, numbers, values)
            return
        if name.isdigit():
            found = re.search(rf"location\s*=\s*{name}\s*\)\s*uniform\s+\w+\s+(\w+)", self.code)
            if not found:
                raise Unsupported("sets a part of a uniform by its location")
            name = found[1]
        self.lines.append(f"uniform {name} hex {b''.join(values).hex()}")

    def write_member(self, place: Place, numbers: Numbers, values: list[bytes]) -> None:
        binding = place.binding + self.block.get("array index", 0)
        for index, value in enumerate(values):
            vector, component = divmod(index, numbers.rows)
            if place.row_major and numbers.columns > 1:
                vector, component = component, vector
            offset = place.offset + vector * place.matrix_stride + component * numbers.width
            self.lines.append(f"write cbuf{binding} {offset} hex {value.hex()}")

    @command(r"ssbo (\d+) (\d+)")
    def storage(self, binding: str, size: str) -> None:
        self.make_buffer("storage", int(binding), int(size))

    @command(r"ssbo (\d+) subdata (float|double|u?int(?:64)?) (\d+) (\S+)")
    def write_storage(self, binding: str, glsl_type: str, offset: str, text: str) -> None:
        value = scalars(numbers_of(glsl_type), text)[0]
        self.lines.append(f"write storage{binding} {offset} hex {value.hex()}")

    @command(r"atomic (?:counters|counter buffer (\d+)) (\d+)")
    def counters(self, binding: str | None, count: str) -> None:
        self.make_buffer("counters", int(binding or 0), 4 * int(count))

    @command(r"atomic counter (\d+) (\d+) (\d+)")
    def write_counter(self, binding: str, index: str, value: str) -> None:
        self.lines.append(f"write counters{binding} {4 * int(index)} u32 {value}")

    # ---- Textures ----

    def add_texture(self, unit: str, texture: textures.Texture) -> None:
        name = f"texture{len(self.lines)}"
        self.unit = int(unit)
        self.textures[self.unit] = name, texture
        self.lines += texture.commands(name)
        self.bind_texture()

    def bind_texture(self) -> None:
        name, texture = self.textures[self.unit]
        sampler = f"sampler{len(self.lines)}"
        options = "".join(f" {option}={value}" for option, value in texture.sampler.items())
        self.lines += [f"sampler {sampler}{options}",
                       f"bind all texture {self.unit} {name} {sampler}"]

    @command(r"texture rgbw (\d+) (\d+) (\d+)(?: GL_RGBA8)?")
    def rgbw(self, unit: str, width: str, height: str) -> None:
        self.add_texture(unit, textures.rgbw(int(width), int(height)))

    @command(r"texture checkerboard (\d+) 0 (\d+) (\d+) (.*)")
    def checkerboard(self, unit: str, width: str, height: str, colors: str) -> None:
        self.add_texture(unit, textures.checkerboard(int(width), int(height), floats(colors)))

    @command(r"texture miptree (\d+)")
    def miptree(self, unit: str) -> None:
        self.add_texture(unit, textures.miptree())

    @command(r"texture shadow([12]D|Rect|[12]DArray) (\d+) ([\d ]+)")
    def shadow(self, target: str, unit: str, size: str) -> None:
        self.add_texture(unit, textures.shadow(target, [int(word) for word in size.split()]))

    @command(r"texparameter \w+ (\w+) (\w+)")
    def parameter(self, name: str, value: str) -> None:
        # Since GLSL 1.30 a comparison gives one float, whatever the mode.
        if name != "depth_mode" or re.search(r"\bshadow[12]D", self.code):
            self.textures[self.unit][1].set_parameter(name, value)
            self.bind_texture()

    @command(r"image texture (\d+) GL_RGBA8")
    def image(self, unit: str) -> None:
        self.lines.append(f"bind all image {unit} {self.textures[self.unit][0]}")

    @command(r"fb tex 2d (\d+)")
    def target(self, unit: str) -> None:
        name, texture = self.textures[int(unit)]
        self.width, self.height = texture.size
        self.lines.append(f"target {name}")

    # ---- Draws ----

    def feed_corners(self, name: str, x: float, y: float, width: float, height: float) -> None:
        if name not in self.inputs.glsl and name != "piglit_vertex":
            return
        if f"buffer {name} 32" not in self.lines:
            self.lines += [f"buffer {name} 32",
                           f"attribute {self.inputs.location(name, 1)} {name} f32x2 0 0"]
        self.lines.append(f"write {name} 0 f32 "
                          + spell([x, y, x + width, y, x, y + height, x + width, y + height]))

    @command(r"draw (?:instanced rect (\d+)|rect)( ortho)?( patch)?(?: tex)? ([-\d].*)")
    def rectangle(self, instances: str | None, in_pixels: str | None, as_patch: str | None,
                  text: str) -> None:
        if self.has_vertex_data:
            raise Unsupported("draws both rectangles and vertex data")
        x, y, width, height, *coordinates = floats(text)
        if in_pixels:
            x, width = 2 * x / self.width - 1, 2 * width / self.width
            y, height = 2 * y / self.height - 1, 2 * height / self.height
        if "piglit_vertex" not in self.inputs.glsl:
            self.inputs.locations["piglit_vertex"] = 0  # piglit feeds whichever input is first
        self.feed_corners("piglit_vertex", x, y, width, height)
        if coordinates:
            self.feed_corners("piglit_texcoord", *coordinates)
        self.lines.append(("draw patches 0 4 patch=4" if as_patch else "draw triangle_strip 0 4")
                          + f" instances={instances or 1}")

    @command(r"draw arrays(?: instanced)? GL_(\w+) (\d+) (\d+) ?(\d*)")
    def arrays(self, mode: str, first: str, count: str, instances: str) -> None:
        if mode.lower() not in TOPOLOGIES:
            raise Unsupported(f"draws GL_{mode}")
        self.lines.append(f"draw {mode.lower()} {first} {count} instances={instances or 1} "
                          f"patch={self.patch_vertices}")

    @command(r"compute (\d+ \d+ \d+)")
    def dispatch(self, groups: str) -> None:
        self.lines.append(f"dispatch {groups}")

    # ---- Probes ----

    @command(r"tolerance (.*)")
    def tolerance(self, text: str) -> None:
        self.lines.append(f"tolerance {max(floats(text))}")

    @command(r"(relative )?probe( all| rect)? (rgba?) (.*)")
    def probe(self, relative: str | None, shape: str | None, channels: str, text: str) -> None:
        values = floats(text)
        count = {" all": 0, None: 2, " rect": 4}[shape]
        sizes = [self.width, self.height] * 2
        area = [int(value * (size if relative else 1))
                for value, size in zip(values[:count], sizes)]
        if not shape:
            area = [min(area[0], self.width - 1), min(area[1], self.height - 1), 1, 1]
        x, y, width, height = area or [0, 0, self.width, self.height]
        color = spell(values[count:count + len(channels)]) + " *" * (4 - len(channels))
        self.lines.append(f"expect color {x} {y} {width} {height} {color}")

    @command(r"probe atomic counter(?: buffer (\d+))? (\d+) == (\d+)")
    def probe_counter(self, binding: str | None, place: str, value: str) -> None:
        offset = int(place) if binding else 4 * int(place)
        self.lines.append(f"expect buffer counters{binding or 0} {offset} u32 {value}")

    @command(r"probe ssbo (u?int(?:64)?) (\d+) (\d+) == (\S+)")
    def probe_storage(self, glsl_type: str, binding: str, offset: str, text: str) -> None:
        value = scalars(numbers_of(glsl_type), text)[0]
        self.lines.append(f"expect buffer storage{binding} {offset} hex {value.hex()}")


def scene_of(test: ShaderTest) -> str:
    if not any("probe" in line for line in test.commands):
        raise Unsupported("probes nothing")
    converter = Converter(test)
    for line in test.commands:
        converter.convert(line)
    lines = ["scene 1", "size {} {}".format(*test.size), "tolerance 0.0117"]
    for stage, glsl in test.shaders.items():
        if re.search(r"^\s*(end|shader)\b", glsl, re.M | re.I):
            glsl = without_comments(glsl)
        lines += [f"glsl {stage}", glsl.strip("\n"), "end"]
    return "\n".join(lines + converter.inputs.commands + converter.lines) + "\n"
