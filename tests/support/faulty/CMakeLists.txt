set(functions ${PROJECT_SOURCE_DIR}/plugin/gl/functions.inc)
add_custom_command(OUTPUT calls.inc
  COMMAND ${CMAKE_COMMAND} -DHEADER=${PROJECT_BINARY_DIR}/demo/common/glad/include/glad/gl.h
          -DFUNCTIONS=${functions} -DOUTPUT=calls.inc -P ${CMAKE_CURRENT_SOURCE_DIR}/calls.cmake
  DEPENDS calls.cmake ${functions} refract_glad VERBATIM)

add_library(refract_faulty_gl STATIC
  gate.c misbehave.c spoil_glsl.c spoil_spirv.c tokens.c calls.inc)
refract_embed(refract_faulty_gl prelude.glsl FROM ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(refract_faulty_gl
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/plugin)
target_link_libraries(refract_faulty_gl PUBLIC refract_common refract_glad PRIVATE refract_warnings)

add_library(refract_faulty_plugin MODULE faulty_plugin.c)
target_compile_definitions(refract_faulty_plugin PRIVATE REAL_PLUGIN="$<TARGET_FILE:refract_plugin>")
target_link_libraries(refract_faulty_plugin PRIVATE refract_faulty_gl refract_warnings)
set_target_properties(refract_faulty_plugin PROPERTIES OUTPUT_NAME refract_faulty)
add_dependencies(refract_faulty_plugin refract_plugin)

if(WIN32)
  target_link_options(refract_faulty_plugin PRIVATE -static)
  return()
endif()
add_library(refract_faulty_egl MODULE faulty_egl.c)
target_compile_definitions(refract_faulty_egl PRIVATE _GNU_SOURCE)
target_include_directories(refract_faulty_egl SYSTEM PRIVATE ${EGL_INCLUDE_DIRS})
target_link_libraries(refract_faulty_egl PRIVATE refract_warnings ${CMAKE_DL_LIBS})
