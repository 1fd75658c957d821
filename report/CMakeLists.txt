stockade_layer(report PUBLIC stockade_check PRIVATE spdlog::spdlog)

if(STOCKADE_DEVELOPER)
    target_link_libraries(report_test PRIVATE stockade_game)
endif()
