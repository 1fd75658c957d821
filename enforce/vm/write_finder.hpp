// Lists what some code could write if it ran now, down any of its paths, without running it.
//
// It follows references through the real heap, so it knows which object a field belongs to and which override a call
// reaches. A reference that the code itself may change points to an unknown object, and writing through that, or
// calling a script's method on it, ends the search. A path that would fail counts as one that goes on.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "enforce/vm/machine.hpp"

namespace stockade::enforce {

class WriteFinder {
public:
    /// `frame` starts with the locals of the function that the code is in.
    WriteFinder(Machine& machine, std::span<Value> frame) : machine_(machine), frame_(frame) {}

    /// Nothing if the code could write anywhere, or is too long to tell.
    std::optional<Writes> find(std::span<const Code* const> parts);

private:
    /// What an expression refers to. With no members set, it is null or no object at all.
    struct Target {
        Object* object = nullptr;
        Type* type = nullptr;  ///< with no `object`, the code makes one of this type, which nothing else can see yet
        bool is_unknown = false;

        bool operator==(const Target&) const = default;
    };
    static constexpr Target unknown{nullptr, nullptr, true};

    struct Locals {
        std::vector<Target> slots;  ///< each joins all that is ever assigned to it
        Target result;
        bool is_real = false;  ///< they stand for `frame_`, and not for a call that the code makes
        bool writes_self = false;
    };

    static Target join(const Target& one, const Target& other);
    static Target any_of_type(const Code& code);
    Target target_in(Value& place);
    void visit_until_settled(std::span<const Code* const> parts, Locals& locals);
    Target visit(const Code* code, Locals& locals);
    Target read(const Code& place, Locals& locals);
    void write(const Code& place, const Target& value, Locals& locals);
    void write(Value& place);
    void change_owners(Object* object, bool may_lose_one);
    void write_items(const Target& container);
    Target call(const Code& code, Locals& locals);
    void call_native(const Code& code, Effect effect, std::span<const Target> arguments, Locals& locals);
    Target creation(const Code& code, Locals& locals);
    Locals enter(Function& function, std::vector<Target> arguments);

    Machine& machine_;
    std::span<Value> frame_;
    Writes writes_;
    std::size_t visits_ = 0;
    std::size_t depth_ = 0;
    bool has_given_up_ = false;
};

}  // namespace stockade::enforce
