# The Windows halves of the platform layer, and the survey program for a double click.
target_sources(refract_common PRIVATE files.c posix.c process.c system.c text_stream.c)
target_sources(refract_context PRIVATE context.c)
target_link_libraries(refract_context PRIVATE gdi32 opengl32)

add_executable(refract_survey_program survey.c)
set_target_properties(refract_survey_program PROPERTIES OUTPUT_NAME refract-survey)
target_compile_definitions(refract_survey_program PRIVATE REFRACT_RELEASE="${PROJECT_VERSION}")
target_link_libraries(refract_survey_program PRIVATE refract_common refract_warnings)
set(programs refract_cli refract_survey_program)

if(REFRACT_VIEWER)
  find_package(glfw3 CONFIG REQUIRED)
  find_package(SDL2 CONFIG REQUIRED)
  target_sources(refract_viewer PRIVATE font_file.c)
  target_link_libraries(refract_viewer PRIVATE glfw SDL2::SDL2)
  list(APPEND programs refract_viewer)
endif()

# The stack is as large as on Linux.
foreach(program IN LISTS programs)
  target_sources(${program} PRIVATE resources.rc start.c)
  target_link_options(${program} PRIVATE -static LINKER:--wrap=main LINKER:--stack,8388608)
endforeach()

# The libraries are linked in, so their licences go with the programs.
find_path(REFRACT_LICENSES jansson PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES share/licenses NO_DEFAULT_PATH)
if(REFRACT_INSTALL AND REFRACT_LICENSES)
  install(DIRECTORY ${REFRACT_LICENSES} DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/refract)
endif()
