# Builds files into a layer as strings, so that what the program carries is what is tested and linted.
# After the header that declares them come pairs of a name and a file.
function(dicegame_embed_texts layer header)
  set(source "#include \"${header}\"\n")
  while(ARGN)
    list(POP_FRONT ARGN name file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(APPEND source "const char* const dicegame::${name} = R\"text(${text})text\";\n")
  endwhile()
  file(CONFIGURE OUTPUT generated/${layer}_texts.cpp CONTENT "@source@" @ONLY)
  target_sources(dicegame_${layer} PRIVATE ${PROJECT_BINARY_DIR}/generated/${layer}_texts.cpp)
endfunction()

dicegame_embed_texts(config config/scenario.hpp
  config::game_starter examples/starters/game.cpp
  config::python_game_starter examples/starters/game.py
  config::strategy_starter examples/starters/strategy.cpp
  config::actor_starter examples/starters/actor.cpp)
dicegame_embed_texts(system system/programs/functions.hpp
  python_caller system/programs/call_function.py
  javascript_caller system/programs/call_function.js)
