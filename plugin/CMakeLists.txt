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

# Everything from IR to source code. It knows nothing of GL.
add_library(refract_compiler STATIC
  base/host.c base/job.c base/map.c base/real.c base/suggest.c base/text.c
  profile/profile.c profile/profile_text.c
  ir/builder.c ir/draft.c ir/flow.c ir/format.c ir/interface.c ir/module.c ir/names.c ir/opcode.c
  ir/parse_declaration.c ir/parser.c ir/printer.c ir/validate_declaration.c ir/validate_flow.c
  ir/validate_instruction.c ir/validate_texture.c
  core/code.c core/analysis.c core/fold.c core/link.c core/range.c core/rewrite.c core/scope.c
  core/shader.c core/shorthand.c core/simplify.c core/simplify_integer.c core/simplify_real.c
  core/vector.c
  lower/access.c lower/atomic.c lower/branch.c lower/cbuf.c lower/pointer.c lower/comparison.c
  lower/control.c lower/convert.c lower/demotion.c lower/lod.c lower/encoding.c lower/exact.c
  lower/float.c lower/fragment.c lower/half.c lower/idiom.c lower/image.c lower/input.c
  lower/integer.c lower/local.c lower/lock.c lower/lookup.c lower/loop.c lower/lower.c
  lower/memory.c lower/move.c lower/offset.c lower/output.c lower/pair.c lower/patch.c
  lower/sample.c lower/stage.c lower/texture.c lower/slots.c lower/values.c lower/warp.c
  passes/hide_choices.c passes/hide_offsets.c passes/hold_exits.c passes/keep_bits.c passes/marks.c
  passes/packs.c passes/prune.c passes/retype.c passes/settle_precise.c passes/shield_comparisons.c
  passes/summarise.c passes/untangle.c passes/vectorise.c
  backends/glsl/accesses.c backends/glsl/declarations.c backends/glsl/expressions.c backends/glsl/glsl.c backends/glsl/nesting.c
  translate/compile.c request/request.c translate/resources.c translate/translation.c)
target_include_directories(refract_compiler PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${REFRACT_GENERATED})
target_link_libraries(refract_compiler PUBLIC refract_headers m PRIVATE refract_warnings)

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
add_subdirectory(cache)
add_subdirectory(gl)
add_subdirectory(queue)
add_subdirectory(capture)
add_subdirectory(api)
