# All of these are Debian packages, which tools/packages.txt names. Nothing is downloaded.
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

find_package(CAF REQUIRED GLOBAL)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(tomlplusplus REQUIRED)
find_file(DICEGAME_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)
