stockade_layer(report PUBLIC stockade_check)

if(STOCKADE_DEVELOPER)
    target_link_libraries(report_test PRIVATE stockade_game)
endif()
