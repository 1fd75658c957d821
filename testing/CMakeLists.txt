file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(stockade_testing STATIC ${sources})
stockade_compile_options(stockade_testing)
target_compile_options(stockade_testing PRIVATE -O0)
target_link_libraries(stockade_testing PUBLIC stockade_fuzz GTest::gmock GTest::gtest_main rapidcheck rapidcheck_gtest)
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS
    "STOCKADE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";STOCKADE_PROGRAM_DIR=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")

# The plain generator and checker and the state machine are benchmarked too, so they are optimised like the product.
file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
add_library(stockade_harness STATIC ${harness})
stockade_compile_options(stockade_harness)
target_link_libraries(stockade_harness PUBLIC stockade_fuzz PRIVATE rapidcheck)
