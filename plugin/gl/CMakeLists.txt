find_program(REFRACT_GLAD glad REQUIRED)

# The loader needs only the extensions that bring constants.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${REFRACT_GLAD} --quiet --reproducible --api gl:core=4.6 --out-path ${glad}
          --extensions GL_KHR_parallel_shader_compile,GL_KHR_shader_subgroup c --mx
  COMMENT "Generating the plugin's GL loader" VERBATIM)
add_library(refract_plugin_glad STATIC ${glad}/src/gl.c)
target_include_directories(refract_plugin_glad SYSTEM PUBLIC ${glad}/include)

add_library(refract_gl STATIC
  binaries.c binding.c context.c descriptions.c draw_state.c driver.c interpreter.c placeholders.c
  programs.c samplers.c targets.c textures.c warm_draw.c)
target_link_libraries(refract_gl PUBLIC refract_cache refract_plugin_glad PRIVATE refract_warnings)
