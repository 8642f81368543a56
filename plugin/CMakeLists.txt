set(REFRACT_TEMPLATES ${PROJECT_SOURCE_DIR}/glsl_templates)
set(REFRACT_GENERATED ${CMAKE_CURRENT_BINARY_DIR}/generated)

# Lets `target` write `#include "glsl_templates/NAME.inc"` for each NAME in that folder.
function(refract_embed target)
  foreach(name IN LISTS ARGN)
    set(output ${REFRACT_GENERATED}/glsl_templates/${name}.inc)
    set(script ${PROJECT_SOURCE_DIR}/plugin/embed.cmake)
    add_custom_command(OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DINPUT=${REFRACT_TEMPLATES}/${name} -DOUTPUT=${output} -P ${script}
      DEPENDS ${REFRACT_TEMPLATES}/${name} ${script} VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endforeach()
endfunction()

# Everything from IR to source code. It knows nothing of GL.
add_library(refract_compiler STATIC
  base/host.c base/job.c base/map.c base/real.c base/suggest.c base/text.c
  profile/profile.c profile/profile_text.c
  ir/builder.c ir/draft.c ir/flow.c ir/format.c ir/interface.c ir/module.c ir/names.c ir/opcode.c
  ir/parse_declaration.c ir/parser.c ir/printer.c ir/validate_declaration.c ir/validate_flow.c
  ir/validate_instruction.c ir/validate_texture.c
  translate/translation.c)
target_include_directories(refract_compiler PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${REFRACT_GENERATED})
target_link_libraries(refract_compiler PUBLIC refract_headers m PRIVATE refract_warnings)

add_subdirectory(api)
