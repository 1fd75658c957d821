stockade_layer(enforce PUBLIC stockade_base)

if(STOCKADE_DEVELOPER)
    target_link_libraries(enforce_test PRIVATE rapidcheck)
endif()
