// Lua reports errors by longjmp, so all that may fail runs inside a protected call that owns nothing.
#include "formats/lua/service.hpp"

#include <array>
#include <new>

#include <lua.hpp>

#include "formats/lua/memory_limit.hpp"

namespace stockade::lua {
namespace {

using Chunks = std::array<std::string_view, 2>;
using Words = std::span<const std::string>;

int start_service(lua_State* state) {
    const Chunks& chunks = *static_cast<const Chunks*>(lua_touserdata(state, 1));
    for (const auto& [name, open] : {luaL_Reg{LUA_GNAME, luaopen_base},
                                     {LUA_COLIBNAME, luaopen_coroutine},
                                     {LUA_DBLIBNAME, luaopen_debug},
                                     {LUA_MATHLIBNAME, luaopen_math},
                                     {LUA_STRLIBNAME, luaopen_string},
                                     {LUA_TABLIBNAME, luaopen_table},
                                     {LUA_UTF8LIBNAME, luaopen_utf8}}) {
        luaL_requiref(state, name, open, 1);
    }
    // Of `os`, only the formatting of dates is let in.
    lua_newtable(state);
    luaopen_os(state);
    lua_getfield(state, -1, "date");
    lua_setfield(state, -3, "date");
    lua_pop(state, 1);
    lua_setglobal(state, LUA_OSLIBNAME);
    for (const std::string_view code : chunks) {
        if (luaL_loadbufferx(state, code.data(), code.size(), "=runtime", "t") != LUA_OK) return lua_error(state);
    }
    lua_call(state, 0, 1);
    lua_call(state, 1, 1);
    return 1;
}

/// Takes the function that answers, and the words.
int answer_words(lua_State* state) {
    const Words& words = *static_cast<const Words*>(lua_touserdata(state, 2));
    lua_pop(state, 1);
    luaL_checkstack(state, static_cast<int>(words.size()), nullptr);
    for (const std::string& word : words) lua_pushlstring(state, word.data(), word.size());
    lua_call(state, static_cast<int>(words.size()), LUA_MULTRET);
    luaL_checkstring(state, 1);
    return lua_gettop(state);
}

std::string string_at(lua_State* state, int position) {
    if (lua_type(state, position) != LUA_TSTRING) return {};
    return {lua_tostring(state, position), lua_rawlen(state, position)};
}

}  // namespace

Service::Service(std::string_view runtime, std::string_view host)
    : state_(lua_newstate(allocate_within_the_limit<Service>, this), lua_close) {
    if (state_ == nullptr) throw std::bad_alloc();
    // The heap is small and nearly all garbage, and Lua collects anyway when it meets the limit.
    constexpr int growth_between_collections_percent = 400;
    lua_gc(state_.get(), LUA_GCINC, growth_between_collections_percent, 0, 0);
    Chunks chunks = {runtime, host};
    lua_pushcfunction(state_.get(), start_service);
    lua_pushlightuserdata(state_.get(), &chunks);
    if (lua_pcall(state_.get(), 1, 1, 0) != LUA_OK) throw ServiceError(string_at(state_.get(), -1));
}

std::vector<std::string> Service::ask(Words words) {
    lua_State* const state = state_.get();
    lua_settop(state, 1);
    lua_pushcfunction(state, answer_words);
    lua_pushvalue(state, 1);
    lua_pushlightuserdata(state, &words);
    if (lua_pcall(state, 2, LUA_MULTRET, 0) != LUA_OK) throw ServiceError(string_at(state, -1));
    std::vector<std::string> results;
    for (int position = 2; position <= lua_gettop(state); ++position) results.push_back(string_at(state, position));
    return results;
}

}  // namespace stockade::lua
