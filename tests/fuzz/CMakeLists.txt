# libFuzzer targets. fuzz.sh configures a second build, with Clang's sanitizers, that links them.
option(REFRACT_FUZZ "Link the libFuzzer targets" OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(fuzz_validators OBJECT validators.c)
target_link_libraries(fuzz_validators PUBLIC refract_headers refract_warnings)
add_library(fuzz_promises OBJECT promises.c)
target_link_libraries(fuzz_promises PUBLIC refract_reference refract_warnings)
add_library(fuzz_text OBJECT mutate_text.c)
target_link_libraries(fuzz_text PRIVATE refract_common refract_warnings)
add_library(fuzz_json OBJECT mutate_json.c)
target_link_libraries(fuzz_json PRIVATE refract_survey_file refract_warnings)

# An ordinary build only compiles them.
function(add_fuzz_target name)
  cmake_parse_arguments(PARSE_ARGV 1 target "" "" "SOURCES;LIBRARIES")
  if(REFRACT_FUZZ)
    add_executable(fuzz_${name} fuzz_${name}.c ${target_SOURCES})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_validators -Wl,--start-group glslang
      MachineIndependent OSDependent HLSL OGLCompiler GenericCodeGen SPIRV
      glslang-default-resource-limits SPIRV-Tools-opt SPIRV-Tools -Wl,--end-group stdc++)
    add_dependencies(fuzz_${name} refract_plugin write_seeds)
  else()
    add_library(fuzz_${name} OBJECT fuzz_${name}.c ${target_SOURCES})
  endif()
  # They share one build and so take turns, which makes the cost of each that of them all.
  add_script_test(fuzz.${name} THOROUGH ARGS ${PROJECT_BINARY_DIR}/fuzz ${name} -seed=1 -runs=1500
    COST 150 PROPERTIES RESOURCE_LOCK fuzz_build)
  target_link_libraries(fuzz_${name} PRIVATE ${target_LIBRARIES} refract_warnings)
endfunction()

add_fuzz_target(ir LIBRARIES fuzz_promises fuzz_text)
add_fuzz_target(spirv LIBRARIES fuzz_promises)
add_fuzz_target(scene LIBRARIES fuzz_promises fuzz_text)
add_fuzz_target(profile LIBRARIES fuzz_promises fuzz_text)
add_fuzz_target(survey LIBRARIES refract_report fuzz_json)
add_fuzz_target(builder SOURCES calls_add.c calls_declare.c LIBRARIES fuzz_promises)
target_include_directories(fuzz_builder PRIVATE ${PROJECT_SOURCE_DIR}/plugin)
add_fuzz_target(bytecode LIBRARIES refract_compiler fuzz_text)
add_fuzz_target(cache LIBRARIES refract_cache)

add_executable(write_seeds write_seeds.c)
target_link_libraries(write_seeds PRIVATE refract_scene refract_warnings)
