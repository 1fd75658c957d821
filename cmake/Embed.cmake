# stockade_embed(TARGET FILE NAME) compiles a text file into TARGET.
# Declare it as `namespace stockade::embedded { extern const std::string_view NAME; }`.
function(stockade_embed target file name)
    cmake_path(ABSOLUTE_PATH file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    set(source ${PROJECT_BINARY_DIR}/embedded/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>

namespace stockade::embedded {
extern const std::string_view @name@;
const std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
    target_sources(${target} PRIVATE ${source})
endfunction()

# stockade_embed_lua(TARGET NAME FILES...) embeds Lua files as one chunk, in which each is a module. The chunk takes the
# module `host`, and returns the module `main`.
function(stockade_embed_lua target name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    foreach(file ${ARGN})
        cmake_path(GET file STEM module)
        file(READ ${file} code)
        string(APPEND modules "function sources.${module}()\n${code}end\n")
    endforeach()
    file(CONFIGURE OUTPUT ${name}.lua @ONLY CONTENT [[
local sources, loaded = {}, { host = ... }
local function require(name)
    loaded[name] = loaded[name] or sources[name]() or true
    return loaded[name]
end
@modules@
return sources.main()
]])
    stockade_embed(${target} ${CMAKE_CURRENT_BINARY_DIR}/${name}.lua ${name})
endfunction()
