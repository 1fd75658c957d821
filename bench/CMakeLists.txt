stockade_layer(bench PUBLIC stockade_base PRIVATE spdlog::spdlog)

if(STOCKADE_DEVELOPER)
    file(GLOB_RECURSE suites CONFIGURE_DEPENDS *_bench.cpp)
    add_executable(stockade-bench ${suites} suites/main.cpp)
    stockade_compile_options(stockade-bench)
    target_link_libraries(stockade-bench PRIVATE stockade_api stockade_bench stockade_workloads benchmark::benchmark)
    # The import benchmark runs the whole program.
    add_dependencies(stockade-bench stockade)
    stockade_embed(stockade-bench ../corpora/scenarios/fence-gate-raid.scenario raid_workload)
    stockade_embed(stockade-bench ../corpora/scenarios/refund-and-repair.scenario repair_workload)
    stockade_embed(stockade-bench ../corpora/scenarios/two-points.scenario grid_workload)
endif()
