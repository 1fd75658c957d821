stockade_layer(base
    PUBLIC fmt::fmt pugixml::pugixml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    PRIVATE Boost::filesystem ICU::uc PkgConfig::uchardet spdlog::spdlog Threads::Threads)

if(TARGET base_test)
    target_link_libraries(base_test PRIVATE spdlog::spdlog)
endif()

if(WIN32)
    # windows.h defines common words as macros, which must not reach other files.
    file(GLOB with_windows_h windows/*.cpp *process.cpp piped_command.cpp)
    set_source_files_properties(${with_windows_h} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
