// Lua reports errors by longjmp. So a function that Lua calls owns nothing while it calls Lua, and lets no exception
// out.
#include "formats/lua/sandbox.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <memory>
#include <new>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>
#include <lua.hpp>

#include "base/text.hpp"

namespace stockade::embedded {
extern const std::string_view lua_runtime;
}

namespace stockade::lua {
namespace {

/// What the runtime has as the module `host`. A function here reads its arguments from Lua's stack.
struct Host {
    static Host& of(lua_State* state) {
        void* host = nullptr;
        lua_getallocf(state, &host);
        return *static_cast<Host*>(host);
    }

    static std::string text(lua_State* state, int position) {
        constexpr std::size_t bytes_max = 1000;
        return {lua_tostring(state, position), std::min<std::size_t>(lua_rawlen(state, position), bytes_max)};
    }

    /// From a module's number and a line.
    SourceLocation location(lua_State* state) const {
        return {scripts.at(lua_tointeger(state, 1)).file, static_cast<std::int32_t>(lua_tointeger(state, 2))};
    }

    /// From a module's number, a line, an offset that counts from 1 or is 0, the cause and the fix.
    Diagnostic diagnostic(lua_State* state) const {
        const Diagnostic plain{location(state), text(state, 4), text(state, 5)};
        const lua_Integer offset = lua_tointeger(state, 3);
        return offset == 0 ? plain : pointing_at(scripts.at(lua_tointeger(state, 1)).text, offset - 1, plain);
    }

    /// The number of the module at a path, or -1. One module can have several paths.
    lua_Integer find(lua_State* state) {
        std::optional<Script> script = finder ? finder(text(state, 1)) : std::nullopt;
        if (!script) return -1;
        const lua_Integer number = std::ranges::find(scripts, script->path, &Script::path) - scripts.begin();
        if (number == std::ssize(scripts)) scripts.push_back(std::move(*script));
        return number;
    }

    void add_tile(lua_State* state) {
        const auto scaled = [&](int position, int scale) {
            return std::llround(lua_tonumber(state, position) * scale);
        };
        const auto small = [&](int position, int scale) { return static_cast<std::int32_t>(scaled(position, scale)); };
        table.tiles.push_back({.name = text(state, 3),
                               .occupancy = static_cast<std::uint64_t>(scaled(4, 1)),
                               .connectivity = static_cast<std::uint64_t>(scaled(5, 1)),
                               .asset_offset = {small(6, 1000), small(7, 1000), small(8, 1000)},
                               .starting_rotation = small(9, 1),
                               .health = scaled(10, hit_point),
                               .where = location(state),
                               .cell_size = {small(11, 1000), small(12, 1000)}});
    }

    std::vector<Script> scripts;  ///< by number
    const ScriptFinder& finder;
    std::int64_t steps;
    std::size_t bytes = 0;
    TileTable table;
    std::exception_ptr exception;  ///< the first, which is thrown once Lua has returned
};

/// Lua gets what `Work` returns, or -1.
template <auto Work>
int called_by_lua(lua_State* state) {
    Host& host = Host::of(state);
    lua_Integer result = -1;
    try {
        if constexpr (std::is_void_v<decltype(std::invoke(Work, host, state))>) {
            std::invoke(Work, host, state);
        } else {
            result = std::invoke(Work, host, state);
        }
    } catch (...) {
        if (!host.exception) host.exception = std::current_exception();
    }
    lua_pushinteger(state, result);
    return 1;
}

void warn(Host& host, lua_State* state) { host.table.warnings.push_back(host.diagnostic(state)); }
void fail(Host& host, lua_State* state) { throw InputError(host.diagnostic(state)); }

bool is_near(Host& /*host*/, lua_State* state) {
    return closest_name(Host::text(state, 1), std::vector{Host::text(state, 2)}).has_value();
}

template <std::string Script::* Member>
int push_of_script(lua_State* state) {
    const std::string& text = Host::of(state).scripts[lua_tointeger(state, 1)].*Member;
    lua_pushlstring(state, text.data(), text.size());
    return 1;
}

int start_runtime(lua_State* state) {
    // These are for the runtime's own use. No library that reaches the system is even opened.
    for (const auto& [name, open] : {luaL_Reg{LUA_GNAME, luaopen_base},
                                     {LUA_DBLIBNAME, luaopen_debug},
                                     {LUA_MATHLIBNAME, luaopen_math},
                                     {LUA_STRLIBNAME, luaopen_string},
                                     {LUA_TABLIBNAME, luaopen_table}}) {
        luaL_requiref(state, name, open, 1);
    }
    constexpr std::array<luaL_Reg, 9> functions = {{{"add_tile", called_by_lua<&Host::add_tile>},
                                                    {"fail", called_by_lua<fail>},
                                                    {"file_of", push_of_script<&Script::file>},
                                                    {"find", called_by_lua<&Host::find>},
                                                    {"is_near", called_by_lua<is_near>},
                                                    {"path_of", push_of_script<&Script::path>},
                                                    {"text_of", push_of_script<&Script::text>},
                                                    {"warn", called_by_lua<warn>},
                                                    {}}};
    const std::string_view code = embedded::lua_runtime;
    if (luaL_loadbufferx(state, code.data(), code.size(), "=runtime", "t") != LUA_OK) return lua_error(state);
    lua_newtable(state);
    luaL_setfuncs(state, functions.data(), 0);
    for (const auto& [name, value] : {std::pair{"steps", Host::of(state).steps}, {"health_max", number_max}}) {
        lua_pushinteger(state, value);
        lua_setfield(state, -2, name);
    }
    lua_call(state, 1, 0);
    return 0;
}

}  // namespace

TileTable run_tile_table(Script script, const ScriptFinder& finder, std::int64_t steps) {
    Host host{{std::move(script)}, finder, steps};
    const std::unique_ptr<lua_State, decltype(&lua_close)> state(lua_newstate(allocate_within_the_limit<Host>, &host),
                                                                 lua_close);
    if (!state) throw std::bad_alloc();
    lua_pushcfunction(state.get(), start_runtime);
    const int status = lua_pcall(state.get(), 0, 0, 0);

    if (host.exception) std::rethrow_exception(host.exception);
    if (status == LUA_OK) return std::move(host.table);
    if (status != LUA_ERRMEM) {
        throw std::logic_error("the Lua runtime failed: " +
                               (lua_isstring(state.get(), -1) ? Host::text(state.get(), -1) : ""));
    }
    throw InputError({host.scripts[0].file},
                     fmt::format("the table needs more than {} MiB, the limit", memory_bytes_max >> 20),
                     "look for a loop that never ends");
}

}  // namespace stockade::lua
