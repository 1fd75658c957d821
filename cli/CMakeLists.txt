stockade_layer(cli PUBLIC stockade_api stockade_bench stockade_report PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> spdlog::spdlog)
target_compile_definitions(stockade_cli PRIVATE STOCKADE_VERSION="${PROJECT_VERSION}")
# CLI11 runs once, and takes half a minute to optimise.
set_source_files_properties(program.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(stockade main.cpp)
stockade_compile_options(stockade)
target_link_libraries(stockade PRIVATE stockade_cli)

# All that a host can use. The linker takes from it only what the host calls.
add_library(stockade_library INTERFACE)
add_library(stockade::stockade ALIAS stockade_library)
target_link_libraries(stockade_library INTERFACE $<LINK_ONLY:stockade_cli> stockade_api)

if(STOCKADE_DEVELOPER)
    add_executable(stockade-example ../examples/host/main.cpp)
    add_executable(stockade-player ../api/player_main.cpp)
    add_executable(stockade-release-1-host ../corpora/release-1/host/main.cpp)
    add_executable(stockade-own-game ../examples/own_game/main.cpp)
    add_executable(stockade-faulty-game hosted/faulty_game_main.cpp)
    target_link_libraries(stockade-faulty-game PRIVATE stockade_base)
    foreach(host stockade-example stockade-player stockade-release-1-host stockade-own-game stockade-faulty-game)
        stockade_compile_options(${host})
        target_link_libraries(${host} PRIVATE stockade::stockade)
        add_dependencies(cli_test ${host})
    endforeach()
    add_dependencies(cli_test stockade)
    target_link_libraries(cli_test PRIVATE stockade_workloads rapidcheck)
endif()
