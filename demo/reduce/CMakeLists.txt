# Shrinks a scene that fails, and writes it as a piglit test.
add_library(refract_reduce STATIC
  judge.c lines.c piglit.c piglit_inputs.c piglit_probes.c poison.c reduce.c restate.c runner.c
  shader.c shader_edit.c shrink_commands.c shrink_shaders.c sides.c watch.c write_up.c)
set_property(SOURCE write_up.c PROPERTY COMPILE_DEFINITIONS REFRACT_RELEASE="${PROJECT_VERSION}")
target_link_libraries(refract_reduce PUBLIC refract_fuzz refract_player
  PRIVATE refract_import refract_warnings)
