stockade_layer(engines PUBLIC stockade_replay PRIVATE spdlog::spdlog)

if(STOCKADE_DEVELOPER)
    # C# and GDScript are heavy to install, and are left to .ci/extended.
    foreach(example lua python python-structures python-tycoon javascript)
        foreach(kind sound planted)
            add_test(NAME ExampleGames.${kind}/${example}
                     COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_examples.py ${kind} ${example} --stockade $<TARGET_FILE:stockade>)
            set_tests_properties(ExampleGames.${kind}/${example} PROPERTIES SKIP_RETURN_CODE 77)
        endforeach()
    endforeach()
endif()
