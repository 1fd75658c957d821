stockade_layer(base PUBLIC fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PRIVATE spdlog::spdlog)
