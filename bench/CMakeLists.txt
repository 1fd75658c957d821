stockade_layer(bench PUBLIC stockade_fuzz PRIVATE spdlog::spdlog)

if(STOCKADE_DEVELOPER)
    file(GLOB_RECURSE suites CONFIGURE_DEPENDS *_bench.cpp)
    add_executable(stockade-bench ${suites} suites/main.cpp)
    stockade_compile_options(stockade-bench)
    target_link_libraries(stockade-bench PRIVATE stockade_bench stockade_harness benchmark::benchmark nlohmann_json::nlohmann_json)
    # The import benchmark runs the whole program.
    add_dependencies(stockade-bench stockade)
    find_package(hwy REQUIRED)
    target_link_libraries(stockade-bench PRIVATE hwy::hwy)
    # Highway includes the file again for each instruction set.
    set_source_files_properties(suites/vector_bench.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    stockade_embed(stockade-bench ../corpora/scenarios/fence-gate-raid.scenario raid_workload)
    stockade_embed(stockade-bench ../corpora/scenarios/refund-and-repair.scenario repair_workload)
    stockade_embed(stockade-bench ../corpora/scenarios/two-points.scenario grid_workload)
endif()
