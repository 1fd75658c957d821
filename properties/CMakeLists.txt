stockade_layer(properties PUBLIC stockade_formats)

if(STOCKADE_FUZZING_ENGINE)
    # libFuzzer learns nothing from what the oracles compare, and tracing that would take a third of its time.
    target_compile_options(stockade_properties PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()

if(TARGET properties_test)
    target_link_libraries(properties_test PRIVATE stockade_harness)
    target_compile_definitions(properties_test PRIVATE STOCKADE_COUNTEREXAMPLES="${PROJECT_BINARY_DIR}/counterexamples")
endif()
