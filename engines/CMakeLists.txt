stockade_layer(engines PUBLIC stockade_replay PRIVATE spdlog::spdlog)

file(GLOB roblox_runtime CONFIGURE_DEPENDS roblox/runtime/*.lua)
foreach(shared numbers pattern_cost tokens translate types)
    list(APPEND roblox_runtime ${PROJECT_SOURCE_DIR}/formats/lua/runtime/${shared}.lua)
endforeach()
stockade_embed_lua(stockade_engines roblox_runtime ${roblox_runtime})

if(TARGET engines_test)
    target_link_libraries(engines_test PRIVATE spdlog::spdlog)
endif()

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
