stockade_layer(replay PUBLIC stockade_properties PRIVATE PkgConfig::xxhash PkgConfig::zstd spdlog::spdlog)
