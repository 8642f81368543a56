add_program_test(scene_parser LIBRARIES refract_scene)

foreach(name bench cache children demos drivers habits info line_ends lowering run translate)
  add_script_test(${name})
endforeach()

# The survey's crashes and hangs are in survey/bugs.sh.
foreach(command run fuzz bench phases drivers reduce)
  add_script_test(survival.${command}.crash ARGS crash ${command})
  add_script_test(survival.${command}.hang ARGS hang ${command} COST 30)
endforeach()
