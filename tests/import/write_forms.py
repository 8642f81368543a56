#!/usr/bin/env python3
"""Writes scenes of plain GLSL as scenes that hold SPIR-V, which run with no compiler at hand.

There are four forms, a folder each: GL's dialect and Vulkan's, as glslangValidator leaves them and
after `spirv-opt -O`. The shaders must state their locations and bindings.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SUFFIXES = {"vertex": "vert", "tess_control": "tesc", "tess_eval": "tese", "geometry": "geom",
            "fragment": "frag", "compute": "comp"}
DIALECTS = {
    "opengl": ["-G"],
    "vulkan": ["-V", "-Dgl_VertexID=gl_VertexIndex", "-Dgl_InstanceID=gl_InstanceIndex",
               "-Dsampler=sampler_in_gl"],
}
BLOCK = re.compile(r"^glsl (\w+)(.*)\n([\s\S]*?)^end$", re.M)


def run(scene: Path, *command: str | Path) -> None:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode:
        sys.exit(f"{scene}: {command[0]} refuses a shader:\n{result.stdout}")


def write_dialect(scene: Path, dialect: str, output: Path) -> None:
    text = scene.read_text("utf-8-sig")
    forms = {dialect: text, f"{dialect}-optimised": text}
    with tempfile.TemporaryDirectory() as folder:
        for block in BLOCK.finditer(text):
            source = Path(folder, "shader." + SUFFIXES[block[1]])
            source.write_text(block[3])
            plain, optimised = (Path(folder, form) for form in forms)
            run(scene, "glslangValidator", *DIALECTS[dialect], source, "-o", plain)
            run(scene, "spirv-opt", "-O", plain, "-o", optimised)
            for form in forms:
                code = Path(folder, form).read_bytes().hex()
                forms[form] = forms[form].replace(
                    block[0], f"spirv {block[1]}{block[2]} {code} client={dialect}", 1)
    for form, converted in forms.items():
        (output / form).mkdir(parents=True, exist_ok=True)
        (output / form / scene.name).write_text(converted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, help="a folder of scenes")
    parser.add_argument("output", type=Path, help="where the four folders go")
    options = parser.parse_args()
    scenes = sorted(options.scenes.glob("*.scene"))
    if not scenes:
        sys.exit(f"{options.scenes} holds no .scene file")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for job in [pool.submit(write_dialect, scene, dialect, options.output)
                    for scene in scenes for dialect in DIALECTS]:
            job.result()


if __name__ == "__main__":
    main()
