#include "engines/dayz/failures.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace stockade::dayz {
namespace {

SourceLocation place_of(const Frame& frame) { return {frame.function->origin.script->file, frame.line}; }

SourceLocation place_of(const Failure& failure) {
    return failure.stack.empty() ? SourceLocation() : place_of(failure.stack.front());
}

std::string fix_for(const Failure& failure, const enforce::Program& program) {
    if (failure.cause == Failure::Cause::misread)
        return "have OnStoreLoad read what OnStoreSave writes, in the same order";
    if (failure.cause == Failure::Cause::endless) return "give the loop, or the recursion, a way to end";
    if (failure.cause == Failure::Cause::unowned) return "declare the member, or the container's element, with ref";
    const auto own = std::ranges::find_if(failure.stack, &Frame::is_in_a_mod);
    if (own == failure.stack.end()) return "give the game's script what it expects here, or override that method";
    if (own != failure.stack.begin()) {
        return fmt::format("the game's script fails on what {} gives it, at {}", program.name_of(*own->function),
                           to_string(place_of(*own)));
    }
    if (failure.cause == Failure::Cause::zero_divisor) return "test the divisor before dividing";
    if (failure.cause == Failure::Cause::misuse) return "call it only as the game's comment on that native allows";
    return failure.cause == Failure::Cause::null_pointer ? "test for null before this use"
                                                         : "test the index before this use";
}

}  // namespace

Finding finding_of(const Failure& failure, const enforce::Program& program) {
    const std::string function = failure.stack.empty() ? "" : program.name_of(*failure.stack.front().function);
    Finding finding{.rule = rule(failure.cause == Failure::Cause::misread ? "sync-round-trip" : "no-script-error"),
                    .subject = {.kind = Subject::Kind::function, .name = function},
                    .where = place_of(failure),
                    .message = function.empty() ? failure.message : fmt::format("in {}, {}", function, failure.message),
                    .fix = fix_for(failure, program)};
    for (const Frame& frame : failure.stack)
        finding.stack.push_back({program.name_of(*frame.function), place_of(frame)});
    return finding;
}

bool is_in_a_mod(const Failure& failure) { return std::ranges::any_of(failure.stack, &Frame::is_in_a_mod); }

bool are_alike(const Failure& one, const Failure& other) {
    return one.cause == other.cause && place_of(one) == place_of(other);
}

bool has_alike(std::span<const Failure> failures, const Failure& wanted) {
    return std::ranges::any_of(failures, [&](const Failure& each) { return are_alike(each, wanted); });
}

}  // namespace stockade::dayz
