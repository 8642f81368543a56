# Random programs, as scenes that expect what the reference computes. No GL.
add_library(refract_fuzz STATIC
  drawn.c drawn_frame.c edges.c expectations.c flow.c frame.c idioms.c operands.c operations.c
  program.c ranges.c resources.c results.c writer.c)
target_link_libraries(refract_fuzz PUBLIC refract_reference PRIVATE refract_warnings)
