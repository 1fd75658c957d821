stockade_layer(properties PUBLIC stockade_formats)

if(STOCKADE_FUZZING_ENGINE)
    # libFuzzer learns nothing from what the oracles compare, and tracing that would take a third of its time.
    target_compile_options(stockade_properties PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()

if(STOCKADE_DEVELOPER)
    # Properties of the whole, which may use any layer.
    file(GLOB suites CONFIGURE_DEPENDS suites/*.cpp)
    stockade_tests(property_suites ${suites})
    target_link_libraries(property_suites PRIVATE stockade_check stockade_game stockade_harness stockade_mod_builders rapidcheck_gtest)
    target_compile_definitions(property_suites PRIVATE STOCKADE_COUNTEREXAMPLES="${PROJECT_BINARY_DIR}/counterexamples")
endif()
