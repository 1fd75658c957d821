stockade_layer(api PRIVATE stockade_cli)
add_library(stockade::stockade ALIAS stockade_api)
target_compile_features(stockade_api PUBLIC cxx_std_20)

# Hosts see include/ alone: folders with names like core/ would collide with their own.
set_property(TARGET stockade_api PROPERTY INTERFACE_INCLUDE_DIRECTORIES "")
target_include_directories(stockade_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

if(TARGET api_test)
    add_executable(stockade-example ../examples/host/main.cpp)
    stockade_compile_options(stockade-example)
    target_link_libraries(stockade-example PRIVATE stockade::stockade)
    add_dependencies(api_test stockade stockade-example)
endif()
