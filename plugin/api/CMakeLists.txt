add_library(refract_plugin MODULE
  arguments.c bindings.c caches.c captures.c devices.c handles.c instance.c modules.c pipelines.c
  profiles.c queues.c table.c translations.c)
target_link_libraries(refract_plugin PRIVATE refract_capture refract_probes refract_queue refract_warnings)
set_target_properties(refract_plugin PROPERTIES OUTPUT_NAME refract)
if(WIN32)
  set_target_properties(refract_plugin PROPERTIES PREFIX "")
  # So that the DLL needs only the system's.
  target_link_options(refract_plugin PRIVATE -static)
endif()
