// How far a branch on a guess reaches: from the branch to where all of its paths meet again.
#include <algorithm>
#include <vector>

#include "base/assert.hpp"
#include "enforce/vm/machine.hpp"
#include "enforce/vm/write_finder.hpp"

namespace stockade::enforce {
namespace {

bool is_a_loop(const Code& code) { return code.op == Op::loop || code.op == Op::for_each; }

/// Whether a jump inside `code` can skip what follows it.
bool can_jump_out(const Code* code, bool takes_break = false, bool takes_continue = false) {
    if (code == nullptr || code->op < Op::block) return false;
    if (code->op == Op::return_from) return true;
    if (code->op == Op::break_out) return !takes_break;
    if (code->op == Op::continue_loop) return !takes_continue;
    return std::ranges::any_of(code->operands, [&](const Code* each) {
        return can_jump_out(each, takes_break || is_a_loop(*code) || code->op == Op::switch_on,
                            takes_continue || is_a_loop(*code));
    });
}

/// Adds the statements around `wanted`, innermost first. False if `code` does not hold it.
bool find_enclosing(const Code* code, const Code& wanted, std::vector<const Code*>& enclosing) {
    if (code == &wanted) return true;
    if (code == nullptr || code->op < Op::block) return false;
    const auto holds_it = [&](const Code* each) { return find_enclosing(each, wanted, enclosing); };
    if (std::ranges::none_of(code->operands, holds_it)) return false;
    enclosing.push_back(code);
    return true;
}

/// Adds to `parts` all that may run after `branch` until its paths meet. Returns the statement with which they do, or
/// null if that is the function's end.
const Code* widen_past_jumps(const Code& body, const Code& branch, std::vector<const Code*>& parts) {
    std::vector<const Code*> enclosing;
    const bool is_found = find_enclosing(&body, branch, enclosing);
    STOCKADE_ASSERT(is_found);
    const Code* inner = &branch;
    for (const Code* outer : enclosing) {
        if (is_a_loop(*outer)) {
            parts = {outer};
        } else if (outer->op != Op::if_else) {
            parts.insert(parts.end(), std::ranges::find(outer->operands, inner) + 1, outer->operands.end());
        }
        if (!can_jump_out(outer)) return outer;
        inner = outer;
    }
    return nullptr;
}

}  // namespace

void Machine::open_region(Taint taint, const Code& branch, Value* frame) {
    if (taints.control() != Taint::none || taints.widen_region(branch, frame, taint)) return;
    // Only a default argument runs outside any function.
    if (frames_.empty()) return taints.escape(taint);
    const Function& function = *frames_.back().function;
    frames_.back().line = branch.line;

    // Only a loop runs its first operand again.
    const std::span<Code* const> paths = branch.operands.subspan(branch.op == Op::loop ? 0 : 1);
    std::vector<const Code*> parts(paths.begin(), paths.end());
    if (branch.op == Op::for_each) parts = {&branch};
    Region region{&branch, &branch, frame, taint};
    if (can_jump_out(&branch)) region.end = widen_past_jumps(*function.body, branch, parts);
    if (!taints.has_escaped(taint)) {
        std::optional<Writes> writes = WriteFinder(*this, {frame, top_}).find(parts);
        if (writes) region.writes = std::move(*writes);
        if (!writes) taints.escape(taint);
    }
    taints.open_region(std::move(region));
}

}  // namespace stockade::enforce
