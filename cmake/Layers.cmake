# A folder is a layer, and the end of a file's name says where the file goes:
#
#   *_test.cpp      the layer's test program, <layer>_test (GoogleTest and rapidcheck)
#   *_bench.cpp     the benchmark program, stockade-bench
#   *_fuzzer.cpp    a libFuzzer target of its own
#   *main.cpp       a program that the layer's CMakeLists.txt declares
#   other *.cpp     the layer's library, stockade_<layer>

function(stockade_compile_options target)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    # Designated initialisers leave fields at their defaults on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                             -Wno-missing-field-initializers)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # g++ 12 reports overlapping copies inside std::string that cannot happen (GCC bug 105329).
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        # clang 19 blames us for a deprecated call inside libstdc++ 12's std::stable_sort. g++ keeps the warning.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
endfunction()

# stockade_layer(NAME [PUBLIC libraries...] [PRIVATE libraries...])
function(stockade_layer layer)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    set(tests ${sources})
    list(FILTER sources EXCLUDE REGEX "(_test|_bench|_fuzzer|main)\\.cpp$")
    list(FILTER tests INCLUDE REGEX "_test\\.cpp$")

    add_library(stockade_${layer} STATIC ${sources})
    stockade_compile_options(stockade_${layer})
    target_link_libraries(stockade_${layer} ${ARGN})

    if(STOCKADE_DEVELOPER AND tests)
        add_executable(${layer}_test ${tests})
        stockade_compile_options(${layer}_test)
        # Optimising test macros takes far longer than running them.
        target_compile_options(${layer}_test PRIVATE -O0)
        target_link_libraries(${layer}_test PRIVATE stockade_testing stockade_bench stockade_${layer})
        gtest_discover_tests(${layer}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
    endif()
endfunction()
