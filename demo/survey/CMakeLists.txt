# The survey file. No GL.
add_library(refract_survey_file STATIC extract.c file.c json.c picture.c)
set_property(SOURCE file.c PROPERTY COMPILE_DEFINITIONS REFRACT_RELEASE="${PROJECT_VERSION}")
target_link_libraries(refract_survey_file
  PUBLIC refract_common PkgConfig::JANSSON PRIVATE refract_warnings PkgConfig::STB)

add_library(refract_survey STATIC
  accuracy.c behaviours.c journal.c kernel.c play.c scenes.c subject.c survey.c tasks.c)
target_link_libraries(refract_survey
  PUBLIC refract_survey_file refract_context refract_player
  PRIVATE refract_import refract_reduce refract_reference refract_warnings)

# The scenes that a survey runs by default, where it looks for them.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tests/scenes ${PROJECT_BINARY_DIR}/scenes SYMBOLIC)
