stockade_layer(replay PUBLIC stockade_properties PRIVATE PkgConfig::xxhash PkgConfig::zstd spdlog::spdlog)

file(GLOB page_files CONFIGURE_DEPENDS viewer/page/*.html viewer/page/*.css viewer/page/*.js)
foreach(file ${page_files})
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    stockade_embed(stockade_replay ${file} ${name})
endforeach()

if(STOCKADE_DEVELOPER)
    target_link_libraries(replay_test PRIVATE stockade_game)
endif()
