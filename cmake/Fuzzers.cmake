# Each NAME_fuzzer.cpp is a libFuzzer target, with its seeds in corpora/seeds/NAME.

set(STOCKADE_FUZZING_ENGINE "" CACHE STRING "What fuzz targets link with, such as -fsanitize=fuzzer; empty for none")

function(stockade_fuzzers)
    file(GLOB sources CONFIGURE_DEPENDS targets/*_fuzzer.cpp)
    add_library(stockade_action_target STATIC targets/action_target.cpp)
    stockade_compile_options(stockade_action_target)
    target_link_libraries(stockade_action_target PUBLIC stockade_check)
    if(STOCKADE_FUZZING_ENGINE)
        add_custom_target(fuzzers)
    endif()

    foreach(source ${sources})
        cmake_path(GET source STEM program)
        string(REGEX REPLACE "_fuzzer$" "" name ${program})
        string(APPEND includes
               "#define LLVMFuzzerTestOneInput test_${name}_input\n"
               "#define LLVMFuzzerCustomMutator mutate_${name}_input\n"
               "#include \"fuzz/targets/${program}.cpp\"\n"
               "#undef LLVMFuzzerTestOneInput\n"
               "#undef LLVMFuzzerCustomMutator\n")
        string(APPEND entries "{\"${name}\", test_${name}_input}, ")
        if(STOCKADE_FUZZING_ENGINE)
            add_executable(${program} ${source})
            stockade_compile_options(${program})
            target_link_libraries(${program} PRIVATE stockade_action_target stockade_workloads ${STOCKADE_FUZZING_ENGINE})
            add_dependencies(fuzzers ${program})
        endif()
    endforeach()

    # To run their seeds as tests, all the targets are compiled as one file, into a program that is linked anyway.
    file(CONFIGURE OUTPUT entry_points.cpp @ONLY CONTENT [[
#include "fuzz/targets/entry_points.hpp"

@includes@
std::map<std::string, stockade::FuzzEntryPoint> stockade::fuzz_entry_points() { return {@entries@}; }
]])
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(fuzz_test PRIVATE targets/targets_test.cpp ${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp)
    target_link_libraries(fuzz_test PRIVATE stockade_action_target)
endfunction()
