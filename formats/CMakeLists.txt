stockade_layer(formats PUBLIC stockade_core stockade_enforce PRIVATE csv PNG::PNG JPEG::JPEG PkgConfig::lua PkgConfig::lz4 PkgConfig::zstd spdlog::spdlog)
stockade_embed(stockade_formats config/stock.cfg stock_config_text)
stockade_embed(stockade_formats config/stock_strings.csv stock_strings_text)

# The Lua runtime is embedded as one chunk, which takes the module `host`, and in which each file is a module.
file(GLOB runtime_files CONFIGURE_DEPENDS lua/runtime/*.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_files})
foreach(file ${runtime_files})
    cmake_path(GET file STEM name)
    file(READ ${file} code)
    string(APPEND runtime_modules "function sources.${name}()\n${code}end\n")
endforeach()
file(CONFIGURE OUTPUT runtime.lua @ONLY CONTENT [[
local sources, loaded = {}, { host = ... }
local function require(name)
    loaded[name] = loaded[name] or sources[name]()
    return loaded[name]
end
@runtime_modules@
sources.main()
]])
stockade_embed(stockade_formats ${CMAKE_CURRENT_BINARY_DIR}/runtime.lua lua_runtime)

if(STOCKADE_DEVELOPER)
    target_link_libraries(formats_test PRIVATE stockade_mod_builders)
endif()
