add_library(refract_queue STATIC
  build.c failure.c interim.c interpreter.c joining.c pacing.c pipeline.c queue.c reflection.c
  scheduler.c snapshot.c tiers.c warmup.c worker.c)
target_link_libraries(refract_queue PUBLIC refract_gl PRIVATE refract_warnings)
