stockade_layer(core PUBLIC stockade_base Boost::serialization PRIVATE PkgConfig::xxhash)

# fuzz/planted/run replaces the core's objects one at a time, in the builds that it uses.
if(CMAKE_BUILD_TYPE STREQUAL "Release" OR STOCKADE_FUZZING_ENGINE)
    set_target_properties(stockade_core PROPERTIES UNITY_BUILD OFF)
endif()
