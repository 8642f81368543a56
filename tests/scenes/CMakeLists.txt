# Runs each folder of scenes here in each of these ways.
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} LIST_DIRECTORIES true CONFIGURE_DEPENDS *)
list(REMOVE_ITEM folders CMakeLists.txt)

function(add_scene_tests way driver)
  foreach(folder IN LISTS folders)
    add_test(NAME scenes.${folder}.${way}
      COMMAND refract_cli run ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_tests_properties(scenes.${folder}.${way} PROPERTIES
      ENVIRONMENT "${REFRACT_ON_${driver}}"
      FAIL_REGULAR_EXPRESSION "(^|\n)0 passed"
      TIMEOUT 900)
  endforeach()
endfunction()

add_scene_tests(optimised LLVMPIPE --reprint)
add_scene_tests(unoptimised LLVMPIPE -O0)
add_scene_tests(separable LLVMPIPE --separable)
add_scene_tests(exact LLVMPIPE --accuracy exact)
add_scene_tests(fallbacks LLVMPIPE --set extensions=off --set faults=on)
add_scene_tests(zink ZINK)
