# What tests and benchmarks share, a library for each layer that it needs, so that a test links no later layer.

# stockade_helper(NAME SOURCES sources... LINKS libraries... [OPTIMISED])
function(stockade_helper name)
    cmake_parse_arguments(arg OPTIMISED "" "SOURCES;LINKS" ${ARGN})
    add_library(stockade_${name} STATIC ${arg_SOURCES})
    stockade_compile_options(stockade_${name})
    target_link_libraries(stockade_${name} PUBLIC ${arg_LINKS})
    if(NOT arg_OPTIMISED)
        target_compile_options(stockade_${name} PRIVATE -O0)
    endif()
endfunction()

stockade_helper(testing SOURCES files.cpp shell.cpp LINKS stockade_base GTest::gmock GTest::gtest_main)
set_source_files_properties(files.cpp shell.cpp PROPERTIES COMPILE_DEFINITIONS
    "STOCKADE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";STOCKADE_PROGRAM_DIR=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")
stockade_helper(mod_builders SOURCES mod_builders.cpp LINKS stockade_formats stockade_testing)
stockade_helper(game SOURCES game.cpp LINKS stockade_replay stockade_testing)

# Benchmarks use these too.
stockade_helper(workloads SOURCES layered_types.cpp long_game.cpp simulated_server.cpp unpacked.cpp
                LINKS stockade_fuzz OPTIMISED)

# The property suites play many runs through this.
file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
stockade_helper(harness SOURCES ${harness} LINKS stockade_workloads rapidcheck OPTIMISED)
