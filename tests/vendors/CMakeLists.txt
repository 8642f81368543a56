# Mesa's drivers for AMD and Intel compile here, but run nothing. They have to be downloaded.
add_script_test(unpack THOROUGH PROPERTIES FIXTURES_SETUP vendors)
set(unpacked THOROUGH PROPERTIES FIXTURES_REQUIRED vendors)

# add_compile_test(WAY DRIVER LACKED ARGUMENT...) is add_scenes_test on that driver.
function(add_compile_test way driver lacked)
  add_folder_test(${way}.${driver} ${unpacked} COST 15
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/vendor-driver ${driver}
    sh ${PROJECT_SOURCE_DIR}/tests/support/run_scenes.sh ${lacked} --compile-only ${ARGN})
endfunction()

set(lacked "viewport_array2|sparse_texture|framebuffer_fetch|shader_interlock")
set(scenes ${SCENES} ${CMAKE_CURRENT_SOURCE_DIR}/scenes)
foreach(driver amd22 amd25 amd25-polaris10 intel22 intel25)
  add_compile_test(glsl ${driver} ${lacked} --backend glsl ${scenes})
  add_compile_test(spirv ${driver} ${lacked} --backend spirv ${scenes})
  add_compile_test(import ${driver} ${lacked} --import ${PROJECT_SOURCE_DIR}/tests/import)
  add_compile_test(interpreter ${driver} "declines the pipeline" --interpret ${GALLERY}/sunset.scene)
endforeach()

foreach(driver amd22 amd25)
  add_compile_test(patches ${driver} "^$" ${CMAKE_CURRENT_SOURCE_DIR}/scenes/read-patch.scene
    ${SCENES}/workarounds/empty-patch.scene ${SCENES}/graphics/tessellation/constant-patch.scene
    ${SCENES}/graphics/tessellation/ignored-patch.scene)
endforeach()

# Only NVIDIA has this extension, but Mesa's compiler knows its rules.
add_compile_test(mask amd25 "^$" --separable
  ${SCENES}/graphics/attributes/viewport-mask-from-vertex.scene)
set_property(TEST vendors.mask.amd25 APPEND PROPERTY ENVIRONMENT
  MESA_EXTENSION_OVERRIDE=+GL_NV_viewport_array2)

foreach(driver amd22 amd25 intel22 intel25)
  add_script_test(budget.${driver} ${unpacked} COST 10 ARGS ${driver})
endforeach()
