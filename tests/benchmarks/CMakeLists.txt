# No test runs these. They find the plugin beside themselves.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(growth growth.c)
target_link_libraries(growth PRIVATE refract_import refract_test_modules refract_warnings)
add_dependencies(growth refract_plugin)

add_executable(emitting emitting.c)
target_link_libraries(emitting PRIVATE refract_common refract_compiler refract_warnings)
target_link_options(emitting PRIVATE LINKER:--wrap=backend_for)

add_executable(contention contention.c)
target_link_libraries(contention PRIVATE refract_context m refract_warnings)

pkg_check_modules(SPIRV_CROSS REQUIRED IMPORTED_TARGET spirv-cross-c-shared)
add_executable(reading reading.c)
target_link_libraries(reading PRIVATE refract_import refract_warnings PkgConfig::SPIRV_CROSS)
add_dependencies(reading refract_plugin)
