# The test FOLDER.NAME[.WAY] is tests/FOLDER/NAME_test.c or tests/FOLDER/NAME.sh. The functions here
# derive the one from the other, and a file that no test runs is an error.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)

# Each program is built in its own folder.
unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
set(SCENES ${CMAKE_CURRENT_SOURCE_DIR}/scenes)
set(GALLERY ${PROJECT_SOURCE_DIR}/demo/gallery)

# The tests run on Mesa's software drivers, so that they give the same result on every machine.
# Mesa gives program binaries only while it has a disk cache of its own.
set(TEST_ENVIRONMENT BINARIES=${PROJECT_BINARY_DIR} REFRACT_DRIVER=llvmpipe REFRACT_VALIDATE=1
  MESA_SHADER_CACHE_DISABLE=false MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/mesa)

# add_folder_test(NAME[.WAY] [THOROUGH] COMMAND ... [ARGS ...] [ENVIRONMENT ...] [COST SECONDS] [PROPERTIES ...])
# The other functions take the same options. The costliest tests start first, so give a rough COST
# to one that takes over ten seconds. Exit status 77 is a skip. A THOROUGH test runs only with
# `-C thorough`.
function(add_folder_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test THOROUGH COST "COMMAND;ARGS;ENVIRONMENT;PROPERTIES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  if(test_COST)
    list(APPEND test_PROPERTIES COST ${test_COST})
  endif()
  if(test_THOROUGH)
    list(APPEND test_ARGS CONFIGURATIONS thorough)
  endif()
  add_test(NAME ${folder}.${name} COMMAND ${test_COMMAND} ${test_ARGS})
  set_tests_properties(${folder}.${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
    ENVIRONMENT "${TEST_ENVIRONMENT};${test_ENVIRONMENT}" ${test_PROPERTIES})
endfunction()

# add_script_test(NAME[.WAY] ...) runs NAME.sh.
function(add_script_test name)
  cmake_path(GET name STEM stem)
  set_property(DIRECTORY APPEND PROPERTY TEST_FILES ${stem}.sh)
  add_folder_test(${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${stem}.sh ${ARGN})
endfunction()

# add_program_test(NAME[.WAY] [LIBRARIES ...] ...) builds NAME_test.c as the target FOLDER_NAME_test,
# and runs it.
function(add_program_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LIBRARIES;ARGS;ENVIRONMENT;COST;PROPERTIES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  cmake_path(GET name STEM stem)
  set(target ${folder}_${stem}_test)
  if(NOT TARGET ${target})
    set_property(DIRECTORY APPEND PROPERTY TEST_FILES ${stem}_test.c)
    add_executable(${target} ${stem}_test.c)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${stem}_test)
    target_link_libraries(${target} PRIVATE ${test_LIBRARIES} refract_warnings PkgConfig::CMOCKA)
    add_dependencies(${target} refract_plugin)
  endif()
  add_folder_test(${name} COMMAND ${target} ARGS ${test_ARGS} COST ${test_COST}
    ENVIRONMENT REFRACT_PLUGIN=$<TARGET_FILE:refract_plugin> ${test_ENVIRONMENT}
    PROPERTIES ${test_PROPERTIES})
endfunction()

# add_scenes_test(NAME.WAY LACKED ARGS ... ...) gives ARGS to `refract run`. A scene may be skipped
# only for a reason that the regular expression LACKED matches.
function(add_scenes_test name lacked)
  add_folder_test(${name}
    COMMAND sh ${PROJECT_SOURCE_DIR}/tests/support/run_scenes.sh ${lacked} ${ARGN})
endfunction()

function(add_test_folder folder)
  # The tools' tests do not need LLVM's passes, which take much of llvmpipe's time to compile.
  if(folder MATCHES "^(capture|cli|libretro|package|reduce|survey|viewer|windows)$")
    list(APPEND TEST_ENVIRONMENT GALLIVM_PERF=nopt)
  endif()
  add_subdirectory(${folder})
  file(GLOB unused RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${folder}/*_test.c ${folder}/*.sh)
  get_property(used DIRECTORY ${folder} PROPERTY TEST_FILES)
  list(REMOVE_ITEM unused ${used})
  if(unused)
    message(FATAL_ERROR "tests/${folder}/CMakeLists.txt adds no test for ${unused}")
  endif()
endfunction()

add_subdirectory(support)
add_subdirectory(benchmarks)

file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
list(FILTER folders EXCLUDE REGEX "[.]|^support$|^benchmarks$")
if(NOT REFRACT_VIEWER)
  list(REMOVE_ITEM folders viewer package)
endif()
if(NOT REFRACT_GLSL)
  list(REMOVE_ITEM folders import piglit)
endif()
if(NOT REFRACT_LIBRETRO)
  list(REMOVE_ITEM folders libretro package)
endif()
if(NOT REFRACT_INSTALL)
  list(REMOVE_ITEM folders package)
endif()
foreach(folder IN LISTS folders)
  add_test_folder(${folder})
endforeach()
