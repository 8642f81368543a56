cmake_minimum_required(VERSION 3.21)
project(Refract VERSION 1.1.0 LANGUAGES C DESCRIPTION "An OpenGL rendering back end for emulators")

option(REFRACT_HOSTS "Build the command-line tool and the demos" ${PROJECT_IS_TOP_LEVEL})
option(REFRACT_GLSL "With the hosts, link glslang, so that they can import GLSL" ON)
option(REFRACT_VIEWER "With the hosts, build the viewer" ON)
option(REFRACT_LIBRETRO "With the hosts, build the libretro core" ON)
option(REFRACT_INSTALL "Add the rules that install and pack" ${PROJECT_IS_TOP_LEVEL})
option(REFRACT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(REFRACT_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Hosts find the plugin beside themselves.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(refract_warnings INTERFACE)
target_compile_options(refract_warnings INTERFACE
  -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${REFRACT_WERROR}>:-Werror>)
if(MINGW)
  # Its isnan narrows in a branch that is never taken, and it checks formats by Microsoft's printf
  # although it links C99's.
  target_compile_options(refract_warnings INTERFACE -Wno-float-conversion -Wno-format)
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
endif()

add_library(refract_headers INTERFACE)
target_include_directories(refract_headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(refract_headers INTERFACE ${CMAKE_DL_LIBS})

# Where an installed program finds the plugin, from its own folder.
include(GNUInstallDirs)
file(RELATIVE_PATH REFRACT_LIBRARY_FOLDER ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

add_subdirectory(plugin)
if(REFRACT_HOSTS)
  add_subdirectory(demo)
  if(REFRACT_TESTS AND WIN32)
    # The tests run on Linux, and need only this of a cross-build.
    add_subdirectory(tests/support/faulty)
  elseif(REFRACT_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
add_subdirectory(plugin/package)
