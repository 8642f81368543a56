pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)

foreach(program float_test openness_test generator_test coverage_test write_tables)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE refract_fuzz refract_warnings PkgConfig::CMOCKA)
  add_dependencies(${program} refract_plugin)
endforeach()
target_sources(write_tables PRIVATE hard_operands.c idioms.c)
target_link_libraries(float_test PRIVATE PkgConfig::MPFR)
target_link_libraries(coverage_test PRIVATE refract_player refract_context)

set(scenes ${PROJECT_SOURCE_DIR}/tests/scenes)
set(tables ${PROJECT_BINARY_DIR}/tables)

add_test(NAME reference.floats COMMAND float_test)
add_test(NAME reference.openness COMMAND openness_test)
foreach(width 4 8 32 64)
  add_test(NAME reference.scenes.warp${width}
    COMMAND refract_cli run --backend reference --set subgroup-size=${width}
            ${scenes}/compute ${scenes}/edges)
endforeach()

add_test(NAME tables.write COMMAND write_tables ${tables})
add_test(NAME tables.optimised COMMAND refract_cli run ${tables})
add_test(NAME tables.unoptimised COMMAND refract_cli run -O0 ${tables})
add_test(NAME tables.coverage COMMAND coverage_test ${tables} ${scenes})
set_tests_properties(tables.write PROPERTIES FIXTURES_SETUP tables)
set_tests_properties(tables.optimised tables.unoptimised tables.coverage
  PROPERTIES FIXTURES_REQUIRED tables)

add_test(NAME fuzz.generator COMMAND generator_test)
add_test(NAME fuzz.batch COMMAND refract_cli fuzz --seed 1 --count 100 --out mismatches)

set_tests_properties(tables.optimised tables.unoptimised tables.coverage fuzz.batch
  PROPERTIES ENVIRONMENT "${REFRACT_ON_LLVMPIPE}" TIMEOUT 900)
