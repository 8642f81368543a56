add_executable(refract_cli
  batch.c
  bench.c
  bench_at_once.c
  bench_bind.c
  bench_cache.c
  bench_cache_size.c
  bench_children.c
  bench_command.c
  bench_compiler.c
  bench_first_draw.c
  bench_gpu.c
  bench_pairing.c
  bench_play.c
  bench_queue.c
  cache_command.c
  compare_command.c
  drivers_command.c
  fuzz_command.c
  info_command.c
  main.c
  old_entry.c
  progress.c
  reduce_command.c
  reprint.c
  run_command.c
  session.c
  statistics.c
  survey_command.c
  translate_command.c
  work.c)
set_target_properties(refract_cli PROPERTIES OUTPUT_NAME refract)
target_compile_definitions(refract_cli PRIVATE REFRACT_RELEASE="${PROJECT_VERSION}")
target_link_libraries(refract_cli PRIVATE
  refract_context refract_import refract_reduce refract_report refract_survey refract_warnings)
add_dependencies(refract_cli refract_plugin)
