# Compares surveys. No GL.
add_library(refract_report STATIC
  commands.c comparison.c conclusion.c distance.c driver_differences.c load.c page.c
  picture_differences.c scene_differences.c summary.c updates.c)
target_link_libraries(refract_report PUBLIC refract_survey_file PRIVATE refract_warnings)
refract_embed(refract_report
  head.html style.css elements.js pictures.js plots.js tables.js evidence.js terms.js sections.js
  FROM ${CMAKE_CURRENT_SOURCE_DIR}/page)
