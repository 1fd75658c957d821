stockade_layer(cli PUBLIC stockade_bench PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> spdlog::spdlog)
target_compile_definitions(stockade_cli PRIVATE STOCKADE_VERSION="${PROJECT_VERSION}")
# CLI11 runs once, and takes half a minute to optimise.
set_source_files_properties(program.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(stockade main.cpp)
stockade_compile_options(stockade)
target_link_libraries(stockade PRIVATE stockade_cli)

if(TARGET cli_test)
    add_executable(stockade-release-1-host ../corpora/release-1/host/main.cpp)
    target_link_libraries(stockade-release-1-host PRIVATE stockade::stockade)
    target_link_libraries(cli_test PRIVATE nlohmann_json::nlohmann_json)
    add_dependencies(cli_test stockade stockade-release-1-host)
endif()
