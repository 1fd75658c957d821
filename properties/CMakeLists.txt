stockade_layer(properties PUBLIC stockade_formats)

if(TARGET properties_test)
    target_link_libraries(properties_test PRIVATE stockade_harness)
    target_compile_definitions(properties_test PRIVATE STOCKADE_COUNTEREXAMPLES="${PROJECT_BINARY_DIR}/counterexamples")
endif()
