set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_subdirectory(faulty)

add_library(refract_bed STATIC bed.c samples.c snapshot.c)
target_include_directories(refract_bed PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(refract_bed PUBLIC PLUGIN="$<TARGET_FILE:refract_plugin>")
target_link_libraries(refract_bed
  PUBLIC refract_context refract_faulty_gl refract_warnings PkgConfig::CMOCKA)
add_dependencies(refract_bed refract_plugin)

# Mesa gives program binaries only while it has a disk cache of its own.
set(environment ${REFRACT_ON_LLVMPIPE}
  MESA_SHADER_CACHE_DISABLE=false MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/mesa)

foreach(name arguments binding cache cache_damage device environment faults loss memory queue state
             threads)
  add_executable(test_${name} test_${name}.c)
  target_link_libraries(test_${name} PRIVATE refract_bed)
  add_test(NAME abi.${name} COMMAND test_${name})
  set_tests_properties(abi.${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endforeach()

pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
target_link_libraries(test_device PRIVATE PkgConfig::EGL)

target_link_libraries(test_faults PRIVATE refract_player)
target_compile_definitions(test_faults PRIVATE TESTS="${PROJECT_SOURCE_DIR}/tests")

add_custom_command(OUTPUT de_DE/LC_NUMERIC
  COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE VERBATIM)
target_sources(test_environment PRIVATE de_DE/LC_NUMERIC)
target_compile_definitions(test_environment PRIVATE LOCALES="${CMAKE_CURRENT_BINARY_DIR}")

add_test(NAME abi.cache_command COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/cache_command.sh)
set_tests_properties(abi.cache_command PROPERTIES
  ENVIRONMENT "${environment};BINARIES=${PROJECT_BINARY_DIR}")

# The plugin must be instrumented too, so this takes a build of its own.
set(sanitized ${CMAKE_CURRENT_BINARY_DIR}/thread_sanitizer)
add_test(NAME abi.thread_sanitizer
  COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${PROJECT_SOURCE_DIR} ${sanitized}
          --build-generator ${CMAKE_GENERATOR} --build-target test_threads --build-noclean
          --build-options -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-fsanitize=thread
                          -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
          --test-command ${sanitized}/tests/abi/test_threads)
set_tests_properties(abi.thread_sanitizer PROPERTIES TIMEOUT 900 ENVIRONMENT
  "${environment};TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/thread_sanitizer.txt")
