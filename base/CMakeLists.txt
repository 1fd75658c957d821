stockade_layer(base
    PUBLIC fmt::fmt pugixml::pugixml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    PRIVATE Boost::filesystem ICU::uc PkgConfig::uchardet spdlog::spdlog Threads::Threads)
