# The target `windows_tests`: each layer's unit tests, for .ci/windows-check to run under Wine. Those that need a Unix
# shell, signals, fork() or rapidcheck are left out.

set(googletest /usr/src/googletest)
add_library(windows_testing STATIC EXCLUDE_FROM_ALL
    ${googletest}/googletest/src/gtest-all.cc ${googletest}/googletest/src/gtest_main.cc
    ${googletest}/googlemock/src/gmock-all.cc
    testing/files.cpp testing/game.cpp testing/layered_types.cpp testing/long_game.cpp testing/mod_builders.cpp
    testing/simulated_server.cpp testing/unpacked.cpp)
set_target_properties(windows_testing PROPERTIES UNITY_BUILD OFF)
target_include_directories(windows_testing SYSTEM PUBLIC ${googletest}/googletest/include ${googletest}/googlemock/include
                                                  PRIVATE ${googletest}/googletest ${googletest}/googlemock)
target_compile_definitions(windows_testing PRIVATE STOCKADE_SOURCE_DIR="Z:${PROJECT_SOURCE_DIR}")
target_compile_options(windows_testing PUBLIC -O0 -Wa,-mbig-obj)
target_link_libraries(windows_testing PUBLIC stockade_report PNG::PNG JPEG::JPEG PkgConfig::lz4 PkgConfig::zstd spdlog::spdlog)

add_custom_target(windows_tests)
foreach(layer base core enforce formats properties replay engines fuzz check report)
    file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${layer}/*_test.cpp)
    list(FILTER tests EXCLUDE REGEX "/(suites|targets)/|/(leftovers|stlog|taints)_test\\.cpp$")
    add_executable(${layer}_test EXCLUDE_FROM_ALL ${tests})
    target_link_libraries(${layer}_test PRIVATE windows_testing)
    stockade_windows_program(${layer}_test)
    add_dependencies(windows_tests ${layer}_test)
endforeach()
