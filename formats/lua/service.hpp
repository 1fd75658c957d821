// A runtime written in Lua that answers requests, with limited memory and no library that reaches the system.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

struct lua_State;

namespace stockade::lua {

/// The runtime itself has failed, or has run out of memory. It is then of no more use.
class ServiceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One thread uses it at a time. Its calls throw ServiceError.
class Service {
public:
    /// `runtime` is a chunk that takes what the chunk `host` returns, and returns the function that answers.
    Service(std::string_view runtime, std::string_view host);
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;

    /// The function takes strings, and returns at least one.
    std::vector<std::string> ask(std::span<const std::string> words);

    std::size_t bytes = 0;  ///< that Lua holds

private:
    std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
};

}  // namespace stockade::lua
