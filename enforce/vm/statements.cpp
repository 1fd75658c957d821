#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "enforce/vm/machine.hpp"

namespace stockade::enforce {
namespace {

/// Shrinking replays an endless loop hundreds of times. So once a loop has used up the whole budget, this part of the
/// budget is enough to call it endless again.
constexpr std::int64_t repeat_budget_share = 100;

bool calls_a_script(const Code* code) {
    return code != nullptr && (code->op == Op::call || code->op == Op::virtual_call) && !code->function->is_native;
}

}  // namespace

Machine::Flow Machine::execute_statement(Code& code, Value* frame) {
    Flow flow = Flow::next;
    if (code.op == Op::block) {
        for (Code* each : code.operands) {
            if (flow = execute(*each, frame); flow != Flow::next) break;
        }
        return flow;
    }
    if (code.op == Op::return_from) {
        result_ = code.operands[0] == nullptr ? Value() : evaluate(*code.operands[0], frame);
        if (!calls_a_script(code.operands[0]) && !frames_.empty()) last_return = {frames_.back().function, code.line};
        return Flow::returned;
    }
    if (code.op != Op::if_else) {
        flow = execute_rare(code, frame);
    } else if (Code* const branch = code.operands[test(code, frame) ? 1 : 2]) {
        flow = execute(*branch, frame);
    }
    taints.end_regions_at(code, frame);
    return flow;
}

Machine::Flow Machine::execute_rare(Code& code, Value* frame) {
    switch (code.op) {
        case Op::loop:
        case Op::for_each: return loop(code, frame);
        case Op::switch_on: return switch_on(code, frame);
        case Op::break_out: return Flow::broke;
        case Op::continue_loop: return Flow::continued;
        case Op::thread_call: taints.escape(taints.guess("a thread, which we do not run")); return Flow::next;
        case Op::deletion: {
            Object* const object = heap.find(taints.rely_on(evaluate(*code.operands[0], frame)));
            if (object != nullptr && (!may_delete || may_delete(*object))) destroy(*object);
            return Flow::next;
        }
        default: STOCKADE_DEBUG_ASSERT(code.op == Op::label); return Flow::next;
    }
}

/// Evaluates the condition of an `if` or a loop.
inline bool Machine::test(const Code& branch, Value* frame) {
    const Value value = evaluate(*branch.operands[0], frame);
    branch_on(value.taint, branch, frame);
    const bool holds = value.kind == Kind::integer ? value.first != 0 : is_true(value);
    probes.note(branch, holds);
    return holds;
}

// The steps run out anywhere in a loop's body, but the place to blame is the innermost loop that took most of them.
Machine::Flow Machine::loop(Code& code, Value* frame) {
    STOCKADE_DEBUG_ASSERT(!frames_.empty());
    const LoopStart start{steps_left_, bytes_used()};
    const std::size_t depth = frames_.size();
    try {
        return code.op == Op::loop ? while_loop(code, frame, start) : for_each(code, frame, start);
    } catch (RunAborted& halt) {
        if (start.steps_left - steps_left_ <= step_limit / 2 || std::exchange(halt.has_blamed_loop, true)) throw;
        code.ran_forever = true;
        STOCKADE_ASSERT(!failures.empty());
        if (failures.back().cause == Failure::Cause::endless) {
            frames_.resize(depth);
            frames_.back().line = code.line;
            failures.back().stack = stack();
        }
        throw;
    }
}

// A round costs what its text does, so that a long body cannot stretch the limit. A loop that passes one of its own
// limits is charged the whole budget, and so fails as any other endless loop does.
inline void Machine::end_round(const Code& loop, const Code& body, const LoopStart& start) {
    frames_.back().line = loop.line;
    const bool is_endless_again = loop.ran_forever && start.steps_left - steps_left_ > step_limit / repeat_budget_share;
    const bool is_past_limit = is_endless_again || bytes_used() - start.bytes_used > loop_bytes_max;
    profiler.add_operations(1);
    charge_overhead(is_past_limit ? static_cast<std::size_t>(step_limit) : 1 + body.operands.size());
}

Machine::Flow Machine::while_loop(const Code& code, Value* frame, const LoopStart& start) {
    const std::size_t temporaries = lifetimes.temporary_count();
    while (code.operands[0] == nullptr || test(code, frame)) {
        sweep(temporaries);
        const Flow flow = execute(*code.operands[2], frame);
        if (flow == Flow::returned) return flow;
        if (flow == Flow::broke) break;
        if (code.operands[1] != nullptr) execute(*code.operands[1], frame);
        end_round(code, *code.operands[2], start);
    }
    return Flow::next;
}

// Whether the game fails on a null collection is unknown, so it is taken for an empty one.
Machine::Flow Machine::for_each(const Code& code, Value* frame, const LoopStart& start) {
    const Value given = evaluate(*code.operands[0], frame);
    const Object* const collection = heap.find(given);
    branch_on(given.taint, code, frame);
    if (collection == nullptr) return Flow::next;
    lifetimes.add_temporary(given);
    const std::size_t stride = collection->type->container == Container::map ? 2 : 1;
    const auto set = [&](Code* local, Value value) {
        if (local != nullptr) assign(*local, convert(value, local->type->kind), frame);
    };
    for (std::size_t at = 0;; at += stride) {
        branch_on(collection->taint, code, frame);
        if (at + stride > collection->items.size()) break;
        set(code.operands[2], stride == 2 ? collection->items[at] : Value::of(static_cast<std::int32_t>(at)));
        set(code.operands[3], collection->items[at + stride - 1]);
        const Flow flow = execute(*code.operands[1], frame);
        if (flow == Flow::returned) return flow;
        if (flow == Flow::broke) break;
        end_round(code, *code.operands[1], start);
    }
    return Flow::next;
}

Machine::Flow Machine::switch_on(const Code& code, Value* frame) {
    const Value value = evaluate(*code.operands[0], frame);
    branch_on(value.taint, code, frame);
    std::size_t start = code.operands.size();
    for (std::size_t at = 1; at < code.operands.size(); ++at) {
        const Code& label = *code.operands[at];
        if (label.op != Op::label) continue;
        if (label.operands[0] == nullptr) {
            start = at;
            continue;
        }
        const Value wanted = evaluate(*label.operands[0], frame);
        branch_on(wanted.taint, code, frame);
        const bool matches = are_equal(value, wanted);
        probes.note(label, matches, value, wanted);
        if (!matches) continue;
        start = at;
        break;
    }
    for (Code* each : code.operands.subspan(start)) {
        const Flow flow = execute(*each, frame);
        if (flow != Flow::next) return flow == Flow::broke ? Flow::next : flow;
    }
    return Flow::next;
}

}  // namespace stockade::enforce
