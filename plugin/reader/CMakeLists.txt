# The names that diagnostics use come from the same header as the numbers.
set(pattern "^ *Spv(Op|Capability|BuiltIn|ExecutionMode|StorageClass)([A-Z][A-Za-z0-9]*) = ([0-9]+),")
file(STRINGS ${REFRACT_SPIRV_HEADERS}/spirv.h names REGEX "${pattern}")
list(TRANSFORM names REPLACE "${pattern}" "SPIRV_NAME(\\1, \\2, \\3)\n")
list(JOIN names "" names)
file(CONFIGURE OUTPUT ${REFRACT_GENERATED}/spirv_names.inc CONTENT "${names}")

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(refract_reader OBJECT ${sources})
target_include_directories(refract_reader PRIVATE ${PROJECT_SOURCE_DIR}/plugin ${REFRACT_GENERATED})
target_include_directories(refract_reader SYSTEM PRIVATE ${REFRACT_SPIRV_HEADERS})
target_link_libraries(refract_reader PRIVATE refract_headers refract_warnings)
target_sources(refract_compiler PRIVATE $<TARGET_OBJECTS:refract_reader>)
