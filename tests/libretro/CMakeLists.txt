set(RED 0.2)
configure_file(../support/quarters.scene.in quarters.scene @ONLY)
add_program_test(core LIBRARIES refract_context)
target_include_directories(libretro_core_test SYSTEM PRIVATE ${REFRACT_LIBRETRO_INCLUDE})
target_compile_definitions(libretro_core_test PRIVATE
  CORE="$<TARGET_FILE:refract_libretro>" SCENE="${CMAKE_CURRENT_BINARY_DIR}/quarters.scene")

add_script_test(retroarch)
