// What a native sees of its call. It never handles taint: the machine notes which arguments it reads, and passes their
// taint on to its result, to its failures and to whatever its Effect says that it changes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "enforce/vm/heap.hpp"

namespace stockade::enforce {

class Machine;

/// What a native may change, besides its `out` arguments.
enum class Effect : std::uint8_t {
    none,
    receiver,    ///< the container, string or vector that it is called on
    containers,  ///< any container that it is given or called on
    anything,    ///< the host's state, or whatever the scripts that it calls do
};

/// Asking for an argument that the call lacks is harmless.
class Call {
public:
    Call(Machine& owner, const Function& callee, const Code* from, std::span<Value> values)
        : machine(owner), function(callee), site(from), values_(values) {}

    Value& self() { return values_[0]; }
    /// The receiver, or an empty object that nothing else sees.
    Object& object();
    /// An argument on which the outcome depends.
    Value& operator[](std::size_t at) { return depend_on(passed(at)); }
    std::string_view text(std::size_t at);
    /// An argument that is only stored or handed on, and so takes its taint with it.
    Value& passed(std::size_t at) { return at + 1 < values_.size() ? values_[at + 1] : absent_ = {}; }
    /// The arguments from that one on, as `passed` gives each.
    std::span<Value> from(std::size_t at) { return values_.subspan(std::min(at + 1, values_.size())); }
    /// For anything else that decides the outcome, such as an item that is compared.
    Value& depend_on(Value& value);

    Machine& machine;
    const Function& function;
    const Code* site;  ///< null if no script made the call

private:
    std::span<Value> values_;
    Value absent_;
};

using Native = std::function<Value(Call&)>;

}  // namespace stockade::enforce
