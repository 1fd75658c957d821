stockade_layer(api PRIVATE stockade_replay)
add_library(stockade::world ALIAS stockade_api)
target_compile_features(stockade_api PUBLIC cxx_std_20)

# Hosts see include/ alone: folders with names like core/ would collide with their own.
set_property(TARGET stockade_api PROPERTY INTERFACE_INCLUDE_DIRECTORIES "")
target_include_directories(stockade_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

if(STOCKADE_DEVELOPER)
    add_executable(stockade-grid-game ../examples/grid_game/main.cpp)
    stockade_compile_options(stockade-grid-game)
    target_link_libraries(stockade-grid-game PRIVATE stockade::world)
    add_dependencies(api_test stockade stockade-grid-game)
endif()
