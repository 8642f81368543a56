find_package(Threads REQUIRED)
find_program(REFRACT_GLAD glad REQUIRED)

# The loader needs only the extensions that bring constants.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${REFRACT_GLAD} --quiet --reproducible --api gl:core=4.6 --out-path ${glad}
          --extensions GL_KHR_parallel_shader_compile,GL_KHR_shader_subgroup c --mx
  COMMENT "Generating the plugin's GL loader" VERBATIM)
add_library(refract_plugin_glad STATIC ${glad}/src/gl.c)
target_include_directories(refract_plugin_glad SYSTEM PUBLIC ${glad}/include)

add_library(refract_plugin MODULE
  arguments.c bindings.c caches.c devices.c handles.c instance.c modules.c pipelines.c profiles.c
  queues.c table.c translations.c
  ../cache/cache.c ../cache/digest.c ../cache/entry.c ../cache/eviction.c ../cache/files_$<IF:$<BOOL:${WIN32}>,windows,posix>.c
  ../cache/recipe.c ../cache/recipe_format.c ../cache/record.c ../cache/upkeep.c
  ../gl/binaries.c ../gl/binding.c ../gl/build.c ../gl/device.c ../gl/draw_state.c ../gl/driver.c
  ../gl/failure.c ../gl/known_drivers.c ../gl/pipeline.c ../gl/placeholders.c ../gl/probe_rig.c
  ../gl/probe_spirv.c ../gl/probes.c ../gl/programs.c ../gl/queue.c ../gl/rehearsal.c
  ../gl/task.c ../gl/warmup.c ../gl/worker.c)
target_sources(refract_plugin PRIVATE
  captures.c ../capture/blending.c ../capture/buffers.c ../capture/capture.c
  ../capture/fixed_state.c ../capture/formats.c ../capture/pipeline.c ../capture/readback.c
  ../capture/resources.c ../capture/target.c ../capture/textures.c ../capture/vertices.c
  ../capture/writer.c)
refract_embed(refract_plugin
  probes/common.glsl probes/fragment.glsl probes/values.glsl probes/vertex.glsl)
target_compile_definitions(refract_plugin PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(refract_plugin PRIVATE
  refract_compiler refract_plugin_glad refract_warnings Threads::Threads)
set_target_properties(refract_plugin PROPERTIES OUTPUT_NAME refract)
if(WIN32)
  set_target_properties(refract_plugin PROPERTIES PREFIX "")
  # So that the DLL needs only the system's.
  target_link_options(refract_plugin PRIVATE -static)
endif()
