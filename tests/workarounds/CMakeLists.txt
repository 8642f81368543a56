add_program_test(injection LIBRARIES refract_fixture refract_player)
target_compile_definitions(workarounds_injection_test PRIVATE TESTS="${PROJECT_SOURCE_DIR}/tests")
