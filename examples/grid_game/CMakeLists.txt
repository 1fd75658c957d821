cmake_minimum_required(VERSION 3.25)
project(grid_game LANGUAGES CXX)

find_package(stockade 0.1 REQUIRED)

add_executable(grid_game main.cpp)
target_link_libraries(grid_game PRIVATE stockade::world)
