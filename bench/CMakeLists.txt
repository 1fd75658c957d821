stockade_layer(bench PUBLIC stockade_fuzz PRIVATE spdlog::spdlog)

if(STOCKADE_DEVELOPER)
    file(GLOB_RECURSE suites CONFIGURE_DEPENDS *_bench.cpp)
    add_executable(stockade-bench ${suites} suites/main.cpp)
    stockade_compile_options(stockade-bench)
    target_link_libraries(stockade-bench PRIVATE stockade_cli stockade_workloads
                          benchmark::benchmark)
    # The import benchmark runs the whole program.
    add_dependencies(stockade-bench stockade)
    add_executable(stockade-trivial-engine suites/trivial_engine_main.cpp)
    stockade_compile_options(stockade-trivial-engine)
    add_dependencies(stockade-bench stockade-trivial-engine stockade-faulty-game)
    set_source_files_properties(suites/engine_bench.cpp PROPERTIES COMPILE_DEFINITIONS
                                "STOCKADE_TRIVIAL_ENGINE=\"$<TARGET_FILE:stockade-trivial-engine>\";STOCKADE_SOUND_TOWERS=\"$<TARGET_FILE:stockade-faulty-game>\"")
    set_source_files_properties(suites/roblox_bench.cpp PROPERTIES COMPILE_DEFINITIONS
                                "STOCKADE_ROBLOX_GAME=\"${PROJECT_SOURCE_DIR}/examples/roblox_game\"")
    # It takes minutes, and its times are no costs to put through the gate, so it is a program of its own.
    add_executable(stockade-depth suites/depth_main.cpp)
    stockade_compile_options(stockade-depth)
    target_compile_definitions(stockade-depth PRIVATE "STOCKADE_DEPTH_DIR=\"${PROJECT_SOURCE_DIR}/corpora/depth\"")
    target_link_libraries(stockade-depth PRIVATE stockade_fuzz stockade_engines benchmark::benchmark)
    stockade_embed(stockade-bench ../corpora/scenarios/fence-gate-raid.scenario raid_workload)
    stockade_embed(stockade-bench ../corpora/scenarios/refund-and-repair.scenario repair_workload)
    stockade_embed(stockade-bench ../corpora/scenarios/two-points.scenario grid_workload)
endif()
