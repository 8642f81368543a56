find_program(REFRACT_GLSLANG glslangValidator REQUIRED)
# Only this one folder is wanted, as its parent may hold another system's C library.
find_path(REFRACT_SPIRV_HEADERS spirv.h PATH_SUFFIXES spirv/unified1 REQUIRED)

# The routines become one SPIR-V library, in the order of their table so that each follows its
# callees. It is not optimised, since that is the driver's job for the GLSL too.
list(TRANSFORM REFRACT_ROUTINES REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
list(TRANSFORM REFRACT_ROUTINES PREPEND ${REFRACT_TEMPLATES}/ OUTPUT_VARIABLE files)
list(JOIN includes "" includes)
set(source ${CMAKE_CURRENT_BINARY_DIR}/routines.comp)
file(CONFIGURE OUTPUT ${source} CONTENT
  "#version 450\n#extension GL_GOOGLE_include_directive : require\n${includes}void main() {}\n")

set(library ${REFRACT_GENERATED}/glsl_templates/routines.spv.inc)
file(MAKE_DIRECTORY ${REFRACT_GENERATED}/glsl_templates)
add_custom_command(OUTPUT ${library}
  COMMAND ${REFRACT_GLSLANG} --quiet -G -Od --keep-uncalled -x -I${REFRACT_TEMPLATES}
          -o ${library} ${source}
  DEPENDS ${source} ${files} COMMENT "Compiling the routines to SPIR-V" VERBATIM)

add_library(refract_spirv OBJECT
  arithmetic.c backend.c flow.c groups.c interface.c linker.c memory.c modes.c moves.c resources.c
  selectors.c spirv.c textures.c types.c writer.c ${library})
target_include_directories(refract_spirv
  PRIVATE ${PROJECT_SOURCE_DIR}/plugin ${REFRACT_GENERATED})
target_include_directories(refract_spirv SYSTEM PRIVATE ${REFRACT_SPIRV_HEADERS})
target_link_libraries(refract_spirv PRIVATE refract_headers refract_warnings)
target_sources(refract_compiler PRIVATE $<TARGET_OBJECTS:refract_spirv>)
