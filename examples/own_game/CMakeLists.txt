cmake_minimum_required(VERSION 3.25)
project(own_game LANGUAGES CXX)

find_package(stockade 0.1 REQUIRED)

set(OWN_GAME_BUG short_collapse CACHE STRING "The bug to plant: short_collapse, magic_colour or none")
add_compile_definitions(OWN_GAME_BUG=${OWN_GAME_BUG})

add_executable(own_game main.cpp)
target_link_libraries(own_game PRIVATE stockade::stockade)

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    stockade_add_fuzzer(own_game_fuzzer fuzzer.cpp)
endif()

find_package(rapidcheck QUIET)
if(rapidcheck_FOUND)
    add_executable(own_game_property property.cpp)
    target_link_libraries(own_game_property PRIVATE stockade::stockade rapidcheck)
endif()
