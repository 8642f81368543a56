# The included files are the manual's examples.
cmake_minimum_required(VERSION 3.21)
project(Emulator LANGUAGES CXX)

if(REFRACT_URL)
  include(fetch.cmake)
else()
  include(find.cmake)
endif()
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(emulator main.cpp)
target_compile_features(emulator PRIVATE cxx_std_17)
target_compile_options(emulator PRIVATE -Wall -Wextra -Wconversion -Wpedantic -Werror)
target_link_libraries(emulator PRIVATE OpenGL::OpenGL OpenGL::EGL)
include(use.cmake)
