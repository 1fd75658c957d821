stockade_layer(fuzz PUBLIC stockade_replay PRIVATE Threads::Threads spdlog::spdlog)

if(STOCKADE_DEVELOPER)
    stockade_fuzzers()
    add_test(NAME PlantedFaults.AllStillApply COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/planted/run --check)
endif()
