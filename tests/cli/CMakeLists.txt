set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(test_scene_parser test_scene_parser.c)
target_link_libraries(test_scene_parser PRIVATE refract_scene refract_warnings PkgConfig::CMOCKA)
add_test(NAME cli.scene_parser COMMAND test_scene_parser)

add_executable(test_scene_coverage test_scene_coverage.c)
target_link_libraries(test_scene_coverage PRIVATE refract_scene refract_warnings)
add_test(NAME scenes.coverage COMMAND test_scene_coverage ${PROJECT_SOURCE_DIR}/tests/scenes)
set_tests_properties(scenes.coverage PROPERTIES
  ENVIRONMENT REFRACT_PLUGIN=$<TARGET_FILE:refract_plugin>)

add_executable(png_pixel png_pixel.c)
target_link_libraries(png_pixel PRIVATE refract_warnings PkgConfig::STB)

foreach(command run translate lowering info drivers bench demos)
  add_test(NAME cli.${command} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${command}.sh)
  set_tests_properties(cli.${command} PROPERTIES
    ENVIRONMENT "${REFRACT_ON_LLVMPIPE};BINARIES=${PROJECT_BINARY_DIR}")
endforeach()
