set(REFRACT_TEMPLATES ${PROJECT_SOURCE_DIR}/glsl_templates)
set(REFRACT_GENERATED ${CMAKE_CURRENT_BINARY_DIR}/generated)

# refract_embed(TARGET NAME... [FROM PATH]) lets the target write `#include "FOLDER/NAME.inc"` for
# the bytes of each file. FOLDER is the last part of the path, which is glsl_templates by default.
function(refract_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 embed "" FROM "")
  if(NOT embed_FROM)
    set(embed_FROM ${PROJECT_SOURCE_DIR}/glsl_templates)
  endif()
  cmake_path(GET embed_FROM FILENAME folder)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(script ${PROJECT_SOURCE_DIR}/plugin/embed.cmake)
  foreach(name IN LISTS embed_UNPARSED_ARGUMENTS)
    set(output ${generated}/${folder}/${name}.inc)
    add_custom_command(OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DINPUT=${embed_FROM}/${name} -DOUTPUT=${output} -P ${script}
      DEPENDS ${embed_FROM}/${name} ${script} VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endforeach()
  target_include_directories(${target} PRIVATE ${generated})
endfunction()

# Everything from IR to source code. It knows nothing of GL. Its files are found by folder, so
# that a new pass or workaround needs no line here.
set(folders base ir request core workarounds profile lower passes backends/glsl
  backends/interpreter translate)
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
add_library(refract_compiler STATIC ${sources})
target_include_directories(refract_compiler PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${REFRACT_GENERATED})
target_link_libraries(refract_compiler PUBLIC refract_headers m PRIVATE refract_warnings)

refract_embed(refract_compiler interpreter/fragment.glsl interpreter/lookup.glsl
  interpreter/machine.glsl interpreter/main.glsl interpreter/steps.glsl interpreter/vertex.glsl)

# The routines' files, in the order of their table, and a C array of each one's text.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS core/routines.inc)
file(STRINGS core/routines.inc routines REGEX "^ROUTINE\\(")
list(TRANSFORM routines REPLACE "^[^,]*, *([a-z0-9_]+),.*" "\\1")
list(TRANSFORM routines REPLACE ".+" "routines/\\0.glsl" OUTPUT_VARIABLE REFRACT_ROUTINES)
refract_embed(refract_compiler ${REFRACT_ROUTINES})
set(arrays "")
foreach(name IN LISTS routines)
  string(APPEND arrays "static const char source_of_${name}[] = {\n"
                       "#include \"glsl_templates/routines/${name}.glsl.inc\"\n};\n")
endforeach()
file(CONFIGURE OUTPUT ${REFRACT_GENERATED}/routine_sources.inc CONTENT "${arrays}")

add_subdirectory(backends/spirv)
add_subdirectory(reader)
add_subdirectory(cache)
add_subdirectory(gl)
add_subdirectory(probes)
add_subdirectory(queue)
add_subdirectory(capture)
add_subdirectory(api)
