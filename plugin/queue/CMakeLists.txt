add_library(refract_queue STATIC
  build.c failure.c pipeline.c queue.c scheduler.c snapshot.c warmup.c worker.c)
target_link_libraries(refract_queue PUBLIC refract_gl PRIVATE refract_warnings)
