# Builds the report's page and the live table's into their layers, with their style and scripts in place.
set(report_page ${PROJECT_SOURCE_DIR}/formats/page)

# Sets `joined` to the text of the files, in order of their paths.
function(dicegame_join_files joined)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(all "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    string(APPEND all "${text}\n")
  endforeach()
  set(${joined} "${all}" PARENT_SCOPE)
endfunction()

# Makes the string dicegame::LAYER::NAME, which `header` declares, from LAYER/page/. After `header` come the
# scripts that it borrows. Scripts only define things, which start.js then uses.
function(dicegame_embed_page layer name header)
  set(own ${PROJECT_SOURCE_DIR}/${layer}/page)
  dicegame_join_files(page ${own}/page.html)
  dicegame_join_files(style ${report_page}/base.css ${report_page}/board.css ${own}/page.css)
  dicegame_join_files(script ${ARGN} ${own}/scripts/*.js ${own}/start.js)

  # A browser's tools would ask for the source map, and a report promises to make no request.
  file(READ ${DICEGAME_CHART_JS} library)
  string(REGEX REPLACE "//# sourceMappingURL=[^\n]*" "" library "${library}")

  foreach(part style script library)
    string(REPLACE "{{${part}}}" "${${part}}" page "${page}")
  endforeach()

  set(source ${PROJECT_BINARY_DIR}/generated/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[#include "@header@"
const char* const dicegame::@layer@::@name@ = R"dicegame_page(@page@)dicegame_page";
]])
  target_sources(dicegame_${layer} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${DICEGAME_CHART_JS})
dicegame_embed_page(formats blank_page formats/page/data.hpp)
dicegame_embed_page(live live_page live/routes.hpp
  ${report_page}/scripts/board*.js ${report_page}/scripts/colours.js ${report_page}/scripts/controls.js
  ${report_page}/scripts/dom.js ${report_page}/scripts/words.js)
