if(NOT TARGET refract_libretro)
  return()
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Mesa gives program binaries only while it has a disk cache of its own.
set(environment ${REFRACT_ON_LLVMPIPE} BINARIES=${PROJECT_BINARY_DIR}
  MESA_SHADER_CACHE_DISABLE=false MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/mesa)

set(RED 0.2)
configure_file(../viewer/quarters.scene.in quarters.scene @ONLY)
add_executable(test_core test_core.c)
target_include_directories(test_core SYSTEM PRIVATE ${REFRACT_LIBRETRO_INCLUDE})
target_compile_definitions(test_core PRIVATE
  CORE="$<TARGET_FILE:refract_libretro>" SCENE="${CMAKE_CURRENT_BINARY_DIR}/quarters.scene")
target_link_libraries(test_core PRIVATE refract_context refract_warnings PkgConfig::CMOCKA)

add_test(NAME libretro.core COMMAND test_core)
add_test(NAME libretro.retroarch COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/retroarch.sh)
set_tests_properties(libretro.core libretro.retroarch PROPERTIES
  ENVIRONMENT "${environment}" TIMEOUT 600)
