stockade_layer(formats PUBLIC stockade_core PRIVATE csv PNG::PNG JPEG::JPEG spdlog::spdlog)
stockade_embed(stockade_formats config/stock.cfg stock_config_text)
stockade_embed(stockade_formats config/stock_strings.csv stock_strings_text)

if(STOCKADE_DEVELOPER)
    target_link_libraries(formats_test PRIVATE stockade_mod_builders)
endif()
