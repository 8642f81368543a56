# Runs each folder of scenes here in each of these ways.
file(GLOB entries RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} LIST_DIRECTORIES true CONFIGURE_DEPENDS *)
list(FILTER entries EXCLUDE REGEX "[.]")

# A scene may be skipped only for a feature that `lacked` matches.
function(add_scene_tests way driver lacked)
  foreach(folder IN LISTS entries)
    add_test(NAME scenes.${folder}.${way}
      COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${lacked}
              $<TARGET_FILE:refract_cli> run ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_tests_properties(scenes.${folder}.${way} PROPERTIES
      ENVIRONMENT "${REFRACT_ON_${driver}}" TIMEOUT 900)
  endforeach()
endfunction()

set(lacked "GL_(NV_viewport_array2|EXT_shader_image_load_formatted|ARB_sparse_texture)")
add_scene_tests(optimised LLVMPIPE ${lacked} --backend glsl --reprint)
add_scene_tests(unoptimised LLVMPIPE ${lacked} --backend glsl -O0)
add_scene_tests(separable LLVMPIPE ${lacked} --backend glsl --separable)
add_scene_tests(exact LLVMPIPE ${lacked} --backend glsl --accuracy exact)
add_scene_tests(workarounds LLVMPIPE ${lacked} --backend glsl --set faults=on)
add_scene_tests(masked LLVMPIPE
  "${lacked}|GL_(KHR_shader_subgroup|ARB_shader_(ballot|viewport_layer_array)|EXT_texture_shadow_lod)"
  --backend glsl --set faults=on --set extensions=off)
add_scene_tests(zink ZINK "${lacked}|GL_EXT_texture_shadow_lod" --backend glsl)
add_scene_tests(spirv LLVMPIPE ${lacked} --backend spirv)
