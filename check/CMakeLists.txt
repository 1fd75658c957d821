stockade_layer(check PUBLIC stockade_fuzz)

if(STOCKADE_DEVELOPER)
    target_link_libraries(check_test PRIVATE stockade_game stockade_mod_builders stockade_workloads)
endif()
