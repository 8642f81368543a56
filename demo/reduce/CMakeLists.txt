# Shrinks a scene that fails, and writes it as a piglit test.
add_library(refract_reduce STATIC
  judge.c lines.c piglit.c piglit_inputs.c piglit_probes.c reduce.c restate.c runner.c shader.c shader_edit.c shrink_commands.c
  shrink_shaders.c)
target_link_libraries(refract_reduce PUBLIC refract_fuzz refract_player PRIVATE refract_warnings)
