# How our own code is compiled.
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_library(dicegame_settings INTERFACE)
target_include_directories(dicegame_settings INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_features(dicegame_settings INTERFACE cxx_std_20)
target_compile_options(dicegame_settings INTERFACE
  -ffp-contract=off # so that every machine rounds alike
  -fno-semantic-interposition
  -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
  # GCC 12 reports these inside its own library and fmt, for code that is right.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized>
  $<$<BOOL:${DICEGAME_WERROR}>:-Werror>)

if(DICEGAME_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(DICEGAME_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Compiles the files of each folder as one, because reading their headers takes longer than all the rest.
# tools/release shows that each file also compiles alone.
function(dicegame_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH parent)
    cmake_path(GET parent FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Makes the target dicegame_FOLDER from every source file in that folder. AS_ONE joins its subfolders too.
function(dicegame_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "AS_ONE" "" "USES;PRIVATELY")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(dicegame_${folder} STATIC ${sources})
  target_link_libraries(dicegame_${folder} PUBLIC dicegame_settings ${layer_USES} PRIVATE ${layer_PRIVATELY})
  if(layer_AS_ONE)
    set_target_properties(dicegame_${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  else()
    dicegame_compile_by_folder(dicegame_${folder})
  endif()
endfunction()
