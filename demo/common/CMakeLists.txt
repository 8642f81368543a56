add_library(refract_common STATIC
  child.c driver_caches.c files.c memory.c message.c options.c parcel.c places.c plugin.c problem.c
  profiles.c quoting.c words.c)
target_include_directories(refract_common PUBLIC ${PROJECT_SOURCE_DIR}/demo)
target_compile_definitions(refract_common PUBLIC _GNU_SOURCE
  PRIVATE REFRACT_RELEASE="${PROJECT_VERSION}" REFRACT_LIBRARY_FOLDER="${REFRACT_LIBRARY_FOLDER}")
target_link_libraries(refract_common
  PUBLIC refract_headers Threads::Threads m
  PRIVATE refract_warnings PkgConfig::STB)

# The hosts' GL functions. The plugin has a table of its own for each device.
find_program(REFRACT_GLAD glad REQUIRED)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${REFRACT_GLAD} --quiet --reproducible --api gl:core=4.5
          --extensions GL_ARB_gpu_shader_int64,GL_ARB_sparse_texture --out-path ${glad} c
  VERBATIM)
add_library(refract_glad STATIC ${glad}/src/gl.c)
target_include_directories(refract_glad SYSTEM PUBLIC ${glad}/include)

add_library(refract_context STATIC worker_pool.c)
target_link_libraries(refract_context PUBLIC refract_common refract_glad PRIVATE refract_warnings)

# demo/windows has the other halves.
if(NOT WIN32)
  target_sources(refract_common PRIVATE files_posix.c process_posix.c)
  target_sources(refract_context PRIVATE context.c)
  target_link_libraries(refract_context PRIVATE PkgConfig::EGL)
endif()
