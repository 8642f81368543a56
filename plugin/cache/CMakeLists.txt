find_package(Threads REQUIRED)

add_library(refract_cache STATIC
  binary.c cache.c cap.c digest.c entry.c files_$<IF:$<BOOL:${WIN32}>,windows,posix>.c
  inventory.c module_file.c module_pool.c module_source.c recipe.c recipe_format.c record.c upkeep.c)
target_compile_definitions(refract_cache PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(refract_cache PUBLIC refract_compiler Threads::Threads PRIVATE refract_warnings)
