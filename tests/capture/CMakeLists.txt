add_program_test(host LIBRARIES refract_fixture)
target_compile_definitions(capture_host_test PRIVATE TOOL="$<TARGET_FILE:refract_cli>")

add_program_test(replay.gallery LIBRARIES refract_context refract_player ARGS ${GALLERY})
add_program_test(replay.scenes COST 15 ARGS ${CMAKE_CURRENT_SOURCE_DIR} ${SCENES}/edges
  ${SCENES}/graphics/attributes ${SCENES}/graphics/image ${SCENES}/graphics/resources
  ${SCENES}/graphics/shadow ${SCENES}/graphics/state)
