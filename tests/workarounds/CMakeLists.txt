set(table ${PROJECT_SOURCE_DIR}/plugin/workarounds/workarounds.inc)

add_executable(describe_workarounds describe.c)
target_include_directories(describe_workarounds PRIVATE ${PROJECT_SOURCE_DIR}/plugin)
target_link_libraries(describe_workarounds PRIVATE refract_warnings)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(STRINGS ${table} names REGEX "^WORKAROUND\\(")
list(TRANSFORM names REPLACE "^[^\"]*\"([^\"]*)\".*" "\\1")
foreach(name IN LISTS names)
  add_script_test(row.${name} ARGS ${name} ENVIRONMENT LIBGL_ALWAYS_SOFTWARE=1)
endforeach()

add_script_test(manual)
add_script_test(reproducers.llvmpipe ARGS llvmpipe)
add_script_test(reproducers.zink ARGS zink ENVIRONMENT LIBGL_ALWAYS_SOFTWARE=1)
add_program_test(probes LIBRARIES refract_fixture)
