stockade_layer(fuzz PUBLIC stockade_replay PRIVATE Threads::Threads spdlog::spdlog)
