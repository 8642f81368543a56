"""The textures that piglit makes by name."""

from dataclasses import dataclass, field

from shader_test import Unsupported

RED, GREEN, BLUE, WHITE = "ff0000ff", "00ff00ff", "0000ffff", "ffffffff"
SHADOW_TARGETS = {"1D": "1d", "2D": "2d", "Rect": "rect", "1DArray": "1d_array",
                  "2DArray": "2d_array"}


@dataclass
class Texture:
    target: str
    format: str
    size: list[int]
    levels: list[str]
    sampler: dict[str, str] = field(default_factory=dict)

    def commands(self, name: str) -> list[str]:
        width, height, depth = (self.size + [1, 1])[:3]
        return [f"texture {name} {self.target} {self.format} {width} {height} {depth} "
                f"{len(self.levels)}"] + [
                    f"texels {name} {level} {data}" for level, data in enumerate(self.levels)]

    def set_parameter(self, name: str, value: str) -> None:
        if name in ("min", "mag"):
            self.sampler[name], _, mip = value.partition("_mipmap_")
            if name == "min":
                self.sampler["mip"] = mip or "none"
        elif name == "compare_func":
            self.sampler["compare"] = value
        elif name in ("wrap_s", "wrap_t") and value in ("repeat", "clamp_to_edge"):
            self.sampler[name.removesuffix("_s")] = value.removesuffix("_to_edge")
        else:
            raise Unsupported(f"sets a texture's {name}")


def quarters(width: int, height: int, colors: list[str]) -> Texture:
    """The colours start at the lower left."""
    texels = (colors[2 * (y >= height // 2) + (x >= width // 2)]
              for y in range(height) for x in range(width))
    return Texture("2d", "rgba8", [width, height], ["hex " + "".join(texels)])


def rgbw(width: int, height: int) -> Texture:
    return quarters(width, height, [RED, GREEN, BLUE, WHITE])


def checkerboard(width: int, height: int, channels: list[float]) -> Texture:
    both = bytes(round(channel * 255) for channel in channels).hex()
    return quarters(width, height, [both[:8], both[8:], both[8:], both[:8]])


def miptree() -> Texture:
    levels = ["hex " + color * (8 >> level) ** 2
              for level, color in enumerate([RED, GREEN, BLUE, WHITE])]
    return Texture("2d", "rgba8", [8, 8], levels, {"mip": "nearest"})


def shadow(target: str, size: list[int]) -> Texture:
    width, height, depth = (size + [1, 1])[:3]
    row = "".join(f" {x / (width - 1):.9g}" for x in range(width))
    return Texture(SHADOW_TARGETS[target], "depth32f", size, ["f32" + row * height * depth],
                   {"compare": "greater"})
