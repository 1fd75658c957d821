cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)

set(STOCKADE_GIT "" CACHE STRING "A git URL to build Stockade from, in place of an installed one")
set(STOCKADE_TAG main CACHE STRING "The tag or commit to take from it")

if(STOCKADE_GIT)
    include(FetchContent)
    FetchContent_Declare(stockade GIT_REPOSITORY ${STOCKADE_GIT} GIT_TAG ${STOCKADE_TAG})
    FetchContent_MakeAvailable(stockade)
else()
    find_package(stockade 0.1 REQUIRED)
endif()

add_executable(host main.cpp)
target_link_libraries(host PRIVATE stockade::stockade)
