"""Piglit's shader_test files, as far as a scene can say the same."""

import re
from dataclasses import dataclass

STAGES = {
    "vertex shader": "vertex",
    "tessellation control shader": "tess_control",
    "tessellation evaluation shader": "tess_eval",
    "geometry shader": "geometry",
    "fragment shader": "fragment",
    "compute shader": "compute",
}

# What GL 4.6 has in its core, and what else SPIR-V can say.
EXTENSIONS = set("""
    AMD_vertex_shader_layer AMD_vertex_shader_viewport_index
    ARB_ES2_compatibility ARB_ES3_compatibility ARB_arrays_of_arrays ARB_compute_shader
    ARB_conservative_depth ARB_cull_distance ARB_derivative_control ARB_draw_instanced
    ARB_enhanced_layouts ARB_explicit_attrib_location ARB_explicit_uniform_location
    ARB_fragment_coord_conventions ARB_fragment_layer_viewport ARB_gl_spirv ARB_gpu_shader5
    ARB_gpu_shader_fp64 ARB_gpu_shader_int64 ARB_sample_shading ARB_separate_shader_objects
    ARB_shader_atomic_counter_ops ARB_shader_atomic_counters ARB_shader_ballot
    ARB_shader_bit_encoding ARB_shader_draw_parameters ARB_shader_group_vote
    ARB_shader_image_load_store ARB_shader_image_size ARB_shader_precision
    ARB_shader_storage_buffer_object ARB_shader_texture_lod ARB_shading_language_420pack
    ARB_shading_language_packing ARB_tessellation_shader ARB_texture_cube_map_array
    ARB_texture_gather ARB_texture_query_levels ARB_texture_query_lod ARB_texture_rectangle
    ARB_uniform_buffer_object ARB_vertex_attrib_64bit ARB_viewport_array
    EXT_demote_to_helper_invocation EXT_provoking_vertex EXT_shader_image_load_formatted
    EXT_shader_integer_mix
""".split())

ALWAYS_MET = re.compile(r"(GL|GL CORE|GL ES|(INT )?GL_MAX_\w+) >=? .*|SPIRV YES|rlimit.*"
                        r"|depthbuffer|(SSO|SEPARABLE PROGRAM) ENABLED")

FIXED_FUNCTIONS = re.compile(
    r"\bgl_(Back\w*Color|Clip(Vertex|Plane)|Fog\w*|Light\w*|\w*Material|Normal\w*|Point\b"
    r"|DepthRange|TextureMatrix\w*|MultiTexCoord[1-7]|\w+Matrix(Inverse|Transpose)\w*)")

# The compatibility profile's inputs, as ordinary ones that `Converter` feeds.
SUBSTITUTES = {
    "gl_Vertex": ("piglit_vertex", "attribute vec4"),
    "gl_MultiTexCoord0": ("piglit_texcoord", "attribute vec4"),
    "gl_ModelViewProjectionMatrix": ("piglit_projection", "uniform mat4"),
    "gl_ProjectionMatrix": ("piglit_projection", "uniform mat4"),
}


class Unsupported(Exception):
    """Says why a test has no scene."""


@dataclass
class ShaderTest:
    size: tuple[int, int]
    shaders: dict[str, str]
    vertex_data: list[str]
    commands: list[str]


def without_comments(glsl: str) -> str:
    return re.sub(r"//.*|/\*[\s\S]*?\*/", "", glsl)


def significant_lines(text: str) -> list[str]:
    lines = (line.partition("#")[0].strip(" \t;") for line in text.splitlines())
    return [line for line in lines if line]


def version_of(glsl: str) -> int:
    found = re.search(r"#\s*version\s+(\d+)", glsl)
    return int(found[1]) if found else 110


def declare(glsl: str, text: str) -> str:
    """Puts the text after the last #version or #extension, and after the #if around that."""
    last = list(re.finditer(r"^[ \t]*#\s*(version|extension).*\n(\s*#\s*endif.*\n)*", glsl, re.M))
    return glsl[:last[-1].end()] + text + "\n" + glsl[last[-1].end():]


def read_requirements(text: str) -> tuple[str, tuple[int, int]]:
    """Gives the version of shaders that state none, and the window's size."""
    version, size = "110", (250, 250)
    for line in significant_lines(without_comments(text)):
        if found := re.fullmatch(r"GLSL( ES)? >= (\d)\.(\d)(\d?)", line):
            version = found[2] + found[3] + (found[4] or "0")
            version += " es" if found[1] and version != "100" else ""
        elif found := re.fullmatch(r"SIZE (\d+) (\d+)", line):
            size = int(found[1]), int(found[2])
        elif found := re.fullmatch(r"GL_MAX_VERTEX_ATTRIBS >= (\d+)", line):
            if int(found[1]) > 16:
                raise Unsupported("needs more than 16 vertex attributes")
        elif not (ALWAYS_MET.fullmatch(line) or line.removeprefix("GL_") in EXTENSIONS):
            raise Unsupported("needs " + line.split(">")[0].strip())
    return version, size


def without_fixed_functions(stage: str, glsl: str) -> str:
    glsl = re.sub(r"\bftransform\s*\(\s*\)", "(gl_ModelViewProjectionMatrix * gl_Vertex)", glsl)
    glsl = re.sub(r"\bgl_ModelViewMatrix\b", "mat4(1.0)", glsl)
    code = without_comments(glsl)
    if FIXED_FUNCTIONS.search(code) or (stage == "vertex" and "gl_Color" in code):
        raise Unsupported("reads or feeds GL's fixed functions")
    if re.search(r"#\s*version.*compatibility", code):
        raise Unsupported("needs the compatibility profile")
    for name, (substitute, kind) in SUBSTITUTES.items():
        if re.search(rf"\b{name}\b", code):
            kind = kind.replace("attribute", "in") if version_of(glsl) >= 130 else kind
            if substitute not in glsl:
                glsl = declare(glsl, f"{kind} {substitute};")
            glsl = re.sub(rf"\b{name}\b", substitute, glsl)
    return glsl


def add_missing_stages(shaders: dict[str, str], version: str) -> None:
    """Piglit leaves these to GL's fixed functions."""
    if "vertex" not in shaders and "fragment" in shaders:
        if "gl_Color" in shaders["fragment"]:
            raise Unsupported("reads or feeds GL's fixed functions")
        feeds = "gl_TexCoord" in shaders["fragment"]
        shaders["vertex"] = (f"#version {version}\nvoid main() {{\ngl_Position = ftransform();\n"
                             + feeds * "gl_TexCoord[0] = gl_MultiTexCoord0;\n" + "}\n")
    if "fragment" not in shaders and "gl_FrontColor" in shaders.get("vertex", ""):
        shaders["fragment"] = "#version 110\nvoid main() { gl_FragColor = gl_Color; }\n"


def read(text: str) -> ShaderTest:
    parts = re.split(r"^\[([a-z ]+)\].*\n?", text, flags=re.M)
    sections = dict(zip(parts[1::2], parts[2::2]))
    if len(sections) < len(parts[1::2]):
        raise Unsupported("links several shaders of one stage")
    version, size = read_requirements(sections.pop("require", ""))
    test = ShaderTest(size, {}, significant_lines(sections.pop("vertex data", "")),
                      significant_lines(sections.pop("test", "")))
    if sections.pop("vertex shader passthrough", None) is not None:
        kind = "in" if int(version[:3]) >= 130 else "attribute"
        sections["vertex shader"] = (
            f"{kind} vec4 piglit_vertex;\nvoid main() {{ gl_Position = piglit_vertex; }}\n")
    for name, glsl in sections.items():
        if name in STAGES:
            has_version = re.search(r"#\s*version", without_comments(glsl))
            test.shaders[STAGES[name]] = glsl if has_version else f"#version {version}\n{glsl}"
        elif name.removesuffix(" spirv") not in STAGES.keys() & sections.keys():
            raise Unsupported(f"has a [{name}]")
    add_missing_stages(test.shaders, version)
    for stage, glsl in test.shaders.items():
        test.shaders[stage] = without_fixed_functions(stage, glsl)
    return test
