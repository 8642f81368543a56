set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Also for the tests of the other hosts that have windows.
add_executable(look look.c)
target_link_libraries(look PRIVATE refract_common refract_warnings PkgConfig::STB)

if(NOT TARGET refract_viewer)
  return()
endif()
pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
add_executable(drop drop.c)
target_link_libraries(drop PRIVATE refract_common refract_warnings PkgConfig::X11)

function(viewer_test name script)
  add_test(NAME viewer.${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${ARGN})
  set_tests_properties(viewer.${name} PROPERTIES
    ENVIRONMENT "${REFRACT_ON_LLVMPIPE};BINARIES=${PROJECT_BINARY_DIR}" TIMEOUT 600)
endfunction()
foreach(toolkit glfw sdl2)
  viewer_test(keys.${toolkit} keys ${toolkit})
  viewer_test(window.${toolkit} window ${toolkit})
endforeach()
viewer_test(reload reload)
viewer_test(gallery gallery)
