# A folder is a layer, and the end of a file's name says where the file goes:
#
#   *_test.cpp      the layer's test program, <layer>_test (GoogleTest), which links no later layer
#   *_bench.cpp     the benchmark program, stockade-bench
#   *_fuzzer.cpp    a libFuzzer target of its own
#   *main.cpp       a program that the layer's CMakeLists.txt declares
#   other *.cpp     the layer's library, stockade_<layer>
#
# Nothing under suites/ or targets/ is shipped, and the layer's CMakeLists.txt says where it goes. Of posix/ and
# windows/, only this system's is built.

if(WIN32)
    set(other_system posix)
else()
    set(other_system windows)
endif()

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

# stockade_tests(PROGRAM SOURCES...)
function(stockade_tests program)
    add_executable(${program} ${ARGN})
    stockade_compile_options(${program})
    # Optimising test macros takes far longer than running them.
    target_compile_options(${program} PRIVATE -O0)
    target_link_libraries(${program} PRIVATE stockade_testing)
    gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# stockade_layer(NAME [PUBLIC libraries...] [PRIVATE libraries...])
function(stockade_layer layer)
    file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "^(suites|targets)/")
    list(FILTER sources EXCLUDE REGEX "^${other_system}/")
    set(tests ${sources})
    list(FILTER sources EXCLUDE REGEX "(_test|_bench|_fuzzer|main)\\.cpp$")
    list(FILTER tests INCLUDE REGEX "_test\\.cpp$")

    add_library(stockade_${layer} STATIC ${sources})
    stockade_compile_options(stockade_${layer})
    target_link_libraries(stockade_${layer} ${ARGN})

    if(STOCKADE_DEVELOPER AND tests)
        stockade_tests(${layer}_test ${tests})
        target_link_libraries(${layer}_test PRIVATE stockade_${layer})
    endif()
endfunction()
