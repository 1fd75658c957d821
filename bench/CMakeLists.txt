stockade_layer(bench PUBLIC stockade_fuzz PRIVATE spdlog::spdlog)

if(STOCKADE_DEVELOPER)
    file(GLOB_RECURSE suites CONFIGURE_DEPENDS *_bench.cpp)
    add_executable(stockade-bench ${suites} suites/main.cpp)
    stockade_compile_options(stockade-bench)
    target_link_libraries(stockade-bench PRIVATE stockade_bench benchmark::benchmark nlohmann_json::nlohmann_json)
endif()
