stockade_layer(report PUBLIC stockade_check)
stockade_embed(stockade_report ../docs/checking-a-mod.md manual_on_mods)
stockade_embed(stockade_report ../docs/scripts.md manual_on_scripts)
stockade_embed(stockade_report ../docs/grid.md manual_on_the_grid)
stockade_embed(stockade_report ../docs/your-own-engine.md manual_on_engines)

if(STOCKADE_DEVELOPER)
    target_link_libraries(report_test PRIVATE stockade_game)
endif()
