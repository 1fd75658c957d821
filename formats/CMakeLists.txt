stockade_layer(formats PUBLIC stockade_core stockade_enforce PRIVATE csv PNG::PNG JPEG::JPEG PkgConfig::lua PkgConfig::lz4 PkgConfig::zstd spdlog::spdlog)
stockade_embed(stockade_formats config/stock.cfg stock_config_text)
stockade_embed(stockade_formats config/stock_strings.csv stock_strings_text)

file(GLOB runtime_files CONFIGURE_DEPENDS lua/runtime/*.lua)
stockade_embed_lua(stockade_formats lua_runtime ${runtime_files})

if(STOCKADE_DEVELOPER)
    target_link_libraries(formats_test PRIVATE stockade_mod_builders)
endif()
