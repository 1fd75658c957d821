cmake_minimum_required(VERSION 3.25)
project(stockade VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Deterministic replay and fuzz testing for game building systems")

option(STOCKADE_DEVELOPER "Build the tests, benchmarks and fuzz targets" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(WIN32)
    include(cmake/windows/Libraries.cmake)
else()
    include(cmake/Dependencies.cmake)
endif()
include(cmake/Layers.cmake)
include(cmake/Embed.cmake)
include(cmake/Fuzzers.cmake)
include(cmake/stockade-fuzzer.cmake)

if(STOCKADE_DEVELOPER)
    enable_testing()
    add_subdirectory(testing)
endif()

# Each layer may use only those before it.
set(layers base core enforce formats properties replay engines fuzz check report bench api cli)
foreach(layer ${layers})
    add_subdirectory(${layer})
endforeach()

if(WIN32)
    include(cmake/windows/Program.cmake)
    if(EXISTS /usr/src/googletest)
        include(cmake/windows/Tests.cmake)
    endif()
elseif(PROJECT_IS_TOP_LEVEL)
    include(cmake/Install.cmake)
    include(cmake/Packages.cmake)
endif()
