# Compares surveys. No GL.
add_library(refract_report STATIC
  comparison.c driver_differences.c page.c scene_differences.c summary.c updates.c)
target_include_directories(refract_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(refract_report PUBLIC refract_survey_file PRIVATE refract_warnings)

set(script ${PROJECT_SOURCE_DIR}/plugin/embed.cmake)
foreach(name head.html style.css elements.js pictures.js plots.js tables.js evidence.js sections.js)
  set(input ${CMAKE_CURRENT_SOURCE_DIR}/page/${name})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/page/${name}.inc)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${output} -P ${script}
    DEPENDS ${input} ${script} VERBATIM)
  target_sources(refract_report PRIVATE ${output})
endforeach()
