# Scenes as data, and their expectations. It makes no GL call.
add_library(refract_scene STATIC
  executor.c modules.c parse_animation.c parse_bindings.c parse_data.c parse_expectations.c
  parse_foreign.c parse_launches.c parse_pipeline.c parse_resources.c parse_states.c
  parse_targets.c reader.c scene.c values.c)
target_include_directories(refract_scene PUBLIC ${PROJECT_SOURCE_DIR}/plugin/capture) # scene_format
target_link_libraries(refract_scene PUBLIC refract_common PRIVATE refract_glad refract_warnings)

# Scenes on whatever context is current.
add_library(refract_player STATIC
  playback.c player.c player_descriptors.c player_draw.c player_glsl.c player_objects.c
  player_programs.c player_states.c player_uniforms.c)
target_link_libraries(refract_player PUBLIC refract_scene refract_glad PRIVATE refract_warnings)
