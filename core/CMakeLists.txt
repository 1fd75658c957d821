stockade_layer(core PUBLIC Boost::serialization PRIVATE PkgConfig::xxhash)
