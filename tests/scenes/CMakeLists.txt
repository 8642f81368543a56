add_program_test(coverage LIBRARIES refract_scene ARGS ${SCENES})

add_script_test(ordering)

set(cost_of_graphics 20)

# add_way(WAY LACKED ARGS ... ...) adds scenes.FOLDER.WAY for each of `folders`.
function(add_way way lacked)
  foreach(folder IN LISTS folders)
    add_scenes_test(${folder}.${way} ${lacked} ${ARGN} ARGS ${SCENES}/${folder}
      COST ${cost_of_${folder}})
  endforeach()
endfunction()

set(lacked "GL_(NV_viewport_array2|ARB_sparse_texture)")
set(masked "GL_(KHR_shader_subgroup|ARB_shader_ballot)")
set(unordered "GL_(EXT_shader_framebuffer_fetch|ARB_fragment_shader_interlock)")
set(quickly ENVIRONMENT GALLIVM_PERF=nopt) # llvmpipe compiles twice as fast without LLVM's passes
set(on_zink ENVIRONMENT REFRACT_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1)

file(GLOB folders RELATIVE ${SCENES} CONFIGURE_DEPENDS *)
list(FILTER folders EXCLUDE REGEX "[.]")
add_way(optimised ${lacked} ARGS --backend glsl --reprint)
add_way(unoptimised ${lacked} ${quickly} ARGS --backend glsl -O0)
add_way(separable ${lacked} ${quickly} ARGS --backend glsl --separable)
add_way(exact ${lacked} ${quickly} ARGS --backend glsl --accuracy exact)
add_way(workarounds ${lacked} ${quickly} ARGS --backend glsl --set faults=on)
add_way(masked "${lacked}|${masked}|${unordered}" ARGS --backend glsl --set faults=on --set extensions=off)
add_way(zink "${lacked}|${unordered}" ARGS --backend glsl ${on_zink})
add_way(spirv "${lacked}|${unordered}" ARGS --backend spirv)
# Every fallback and workaround at once, but for the three that refuse a scene.
add_way(spirv-fallbacks "${lacked}|${unordered}" ${quickly}
  ARGS --backend spirv --separable -O0 --accuracy exact --set faults=on --set spirv-feedback=off
  --set spirv-strides=off --set spirv-origin=off)

set(folders compute/atomic graphics/feedback graphics/fragment)
add_way(spirv-zink "spirv-feedback|${unordered}" ARGS --backend spirv ${on_zink})

set(folders compute edges)
add_way(reference "needs drawing" ARGS --backend reference)
