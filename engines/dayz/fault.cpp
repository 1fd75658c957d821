#include "engines/dayz/fault.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace stockade::dayz {
namespace {

const Rule* rule_broken_by(Failure::Cause cause) {
    if (cause == Failure::Cause::misread_call) return rule("clients-converge");
    return rule(cause == Failure::Cause::misread ? "sync-round-trip" : "no-script-error");
}

std::string fix_for(const Failure& failure, const enforce::Program& program) {
    if (failure.cause == Failure::Cause::misread)
        return "have OnStoreLoad read what OnStoreSave writes, in the same order";
    if (failure.cause == Failure::Cause::misread_call)
        return "read a remote call's values in the order in which they are written";
    if (failure.cause == Failure::Cause::raised) return "mend what leads here; if it is no error, write it with Print";
    if (failure.cause == Failure::Cause::unowned) return "declare the member, or the container's element, with ref";
    if (failure.cause == Failure::Cause::zero_divisor) return "test the divisor before dividing";
    if (failure.cause == Failure::Cause::misuse) return "call it only as the game's comment on that native allows";
    if (failure.cause == Failure::Cause::endless) return "give the loop, or the recursion, a way to end";
    const auto own = std::ranges::find_if(failure.stack, &Frame::is_in_a_mod);
    if (own == failure.stack.end()) return "give the game's script what it expects here, or override that method";
    if (own != failure.stack.begin()) {
        return fmt::format("the game's script fails on what {} gives it, at {}", program.name_of(*own->function),
                           to_string(place_of(*own)));
    }
    return failure.cause == Failure::Cause::null_pointer ? "test for null before this use"
                                                         : "test the index before this use";
}

}  // namespace

SourceLocation place_of(const Frame& frame) { return {frame.function->origin.script->file, frame.line}; }

Fault fault_of(const Failure& failure, const Machine& machine, bool is_on_a_client) {
    const enforce::Program& program = machine.program;
    const bool has_stack = !failure.stack.empty();
    const std::string function = has_stack ? program.name_of(*failure.stack.front().function) : "";
    Finding finding{.rule = rule_broken_by(failure.cause),
                    .subject = {.kind = Subject::Kind::function, .name = function},
                    .where = has_stack ? place_of(failure.stack.front()) : SourceLocation(),
                    .message = has_stack ? fmt::format("in {}{}, {}", function, is_on_a_client ? " on a client" : "",
                                                       failure.message)
                                         : failure.message,
                    .fix = fix_for(failure, program),
                    .locals = failure.locals};
    for (const Frame& frame : failure.stack)
        finding.stack.push_back({program.name_of(*frame.function), place_of(frame)});
    // A script of the game's that cannot be run leaves a hole in every check, so it is never put down to the game.
    return {
        .finding = std::move(finding),
        .guess = failure.taint == Taint::none ? "" : machine.taints.reason(failure.taint),
        .involves_a_mod = !has_stack || std::ranges::any_of(failure.stack, &Frame::is_in_a_mod),
        .may_be_the_games =
            has_stack && !failure.stack.front().is_in_a_mod() && failure.cause != Failure::Cause::not_runnable,
        .ends_the_game = failure.cause == Failure::Cause::endless || failure.cause == Failure::Cause::out_of_memory};
}

bool has_alike(std::span<const Fault> faults, const Fault& wanted) {
    return std::ranges::any_of(faults, [&](const Fault& each) { return each.is_like(wanted); });
}

}  // namespace stockade::dayz
