set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(replay replay.c)
target_link_libraries(replay PRIVATE refract_context refract_player refract_warnings)
add_dependencies(replay refract_plugin)
set(scenes ${PROJECT_SOURCE_DIR}/tests/scenes)
add_test(NAME capture.gallery COMMAND replay ${PROJECT_SOURCE_DIR}/demo/gallery)
add_test(NAME capture.scenes COMMAND replay ${CMAKE_CURRENT_SOURCE_DIR} ${scenes}/edges
  ${scenes}/graphics/attributes ${scenes}/graphics/image ${scenes}/graphics/resources
  ${scenes}/graphics/shadow ${scenes}/graphics/state)

add_executable(test_capture test_capture.c)
target_link_libraries(test_capture PRIVATE refract_bed)
target_compile_definitions(test_capture PRIVATE TOOL="$<TARGET_FILE:refract_cli>")
add_test(NAME capture.host COMMAND test_capture)

set_tests_properties(capture.gallery capture.scenes capture.host PROPERTIES
  ENVIRONMENT "${REFRACT_ON_LLVMPIPE};REFRACT_PLUGIN=$<TARGET_FILE:refract_plugin>")
