# dicegame_add_plugin(NAME SOURCE...) builds libNAME.so, which scenarios load with `plugins` or `--plugin`.
function(dicegame_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE dicegame::headers)
  # Only an optimised strategy is inlined into the loop over a batch.
  target_compile_options(${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>)
  target_compile_options(${name} PRIVATE -fno-finite-loops) # so that an endless loop hangs, and can be reported
  target_link_options(${name} PRIVATE LINKER:--as-needed)
  # Two plug-ins may then use the same names for their classes.
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
