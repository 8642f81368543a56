add_program_test(scene_parser LIBRARIES refract_scene)

foreach(name bench cache demos drivers info lowering run translate)
  add_script_test(${name})
endforeach()
