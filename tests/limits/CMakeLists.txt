set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(limits_modules STATIC modules.c)
target_link_libraries(limits_modules PUBLIC refract_common PRIVATE refract_warnings)
add_dependencies(limits_modules refract_plugin)

foreach(name limits names typing)
  add_executable(${name}_test ${name}_test.c)
  target_link_libraries(${name}_test PRIVATE limits_modules refract_warnings PkgConfig::CMOCKA)
  add_test(NAME input.${name} COMMAND ${name}_test)
endforeach()

# A benchmark, which no test runs.
add_executable(growth growth.c)
target_link_libraries(growth PRIVATE limits_modules refract_warnings)
