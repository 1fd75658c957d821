#include <algorithm>
#include <utility>

#include "enforce/vm/machine.hpp"

namespace stockade::enforce {

Machine::Flow Machine::execute(Code& code, Value* frame) {
    switch (code.op) {
        case Op::block:
            for (Code* each : code.operands) {
                if (const Flow flow = execute(*each, frame); flow != Flow::onward) return flow;
            }
            return Flow::onward;
        case Op::if_else: {
            Code* const branch = code.operands[test(*code.operands[0], frame) ? 1 : 2];
            return branch == nullptr ? Flow::onward : execute(*branch, frame);
        }
        case Op::loop: return loop(code, frame);
        case Op::for_each: return for_each(code, frame);
        case Op::switch_on: return switch_on(code, frame);
        case Op::return_:
            result_ = code.operands[0] == nullptr ? Value() : evaluate(*code.operands[0], frame);
            return Flow::return_;
        case Op::break_: return Flow::break_;
        case Op::continue_: return Flow::continue_;
        case Op::label: return Flow::onward;
        case Op::thread_call: taint_control(taints.guess("a thread, which we do not run")); return Flow::onward;
        case Op::deletion: {
            Object* const object = heap.find(evaluate(*code.operands[0], frame));
            if (object != nullptr && (!may_delete || may_delete(*object))) destroy(*object);
            return Flow::onward;
        }
        default: evaluate(code, frame); return Flow::onward;
    }
}

// The steps run out anywhere in a loop's body, but the place to blame is the innermost loop that took most of them.
Machine::Flow Machine::loop(const Code& code, Value* frame) {
    const std::int64_t steps_before = steps_left_;
    const std::size_t depth = frames_.size();
    try {
        return rounds_of(code, frame);
    } catch (Halted& halt) {
        const bool is_to_blame = steps_before - steps_left_ > step_limit / 2 && !std::exchange(halt.has_its_loop, true);
        if (is_to_blame && failures.back().cause == Failure::Cause::endless) {
            frames_.resize(depth);
            frames_.back().line = code.line;
            failures.back().stack = stack();
        }
        throw;
    }
}

Machine::Flow Machine::rounds_of(const Code& code, Value* frame) {
    // A round costs what its text does, so that a long body cannot stretch the limit.
    while (code.operands[0] == nullptr || test(*code.operands[0], frame)) {
        const Flow flow = execute(*code.operands[2], frame);
        if (flow == Flow::return_) return flow;
        if (flow == Flow::break_) break;
        if (code.operands[1] != nullptr) execute(*code.operands[1], frame);
        frames_.back().line = code.line;
        charge_steps(1 + code.operands[2]->operands.size());
    }
    return Flow::onward;
}

// Whether the game fails on a null collection is unknown, so it is taken for an empty one.
Machine::Flow Machine::for_each(const Code& code, Value* frame) {
    const Object* const collection = heap.find(evaluate(*code.operands[0], frame));
    if (collection == nullptr) return Flow::onward;
    if (Taints::is_guess(collection->taint)) taint_control(collection->taint);
    const std::size_t stride = collection->type->container == Container::map ? 2 : 1;
    const auto set = [&](const Code* local, Value value) {
        if (local != nullptr) frame[local->index] = convert(value, local->type->kind);
    };
    for (std::size_t at = 0; at + stride <= collection->items.size(); at += stride) {
        set(code.operands[2], stride == 2 ? collection->items[at] : Value::of(static_cast<std::int32_t>(at)));
        set(code.operands[3], collection->items[at + stride - 1]);
        const Flow flow = execute(*code.operands[1], frame);
        if (flow == Flow::return_) return flow;
        if (flow == Flow::break_) break;
        frames_.back().line = code.line;
        charge_steps(1 + code.operands[1]->operands.size());
    }
    return Flow::onward;
}

Machine::Flow Machine::switch_on(const Code& code, Value* frame) {
    const Value value = evaluate(*code.operands[0], frame);
    if (Taints::is_guess(value.taint)) taint_control(value.taint);
    std::size_t start = code.operands.size();
    for (std::size_t at = 1; at < code.operands.size(); ++at) {
        const Code& label = *code.operands[at];
        if (label.op != Op::label) continue;
        if (label.operands[0] != nullptr && !are_equal(value, evaluate(*label.operands[0], frame))) continue;
        start = at;
        if (label.operands[0] != nullptr) break;
    }
    for (Code* each : code.operands.subspan(start)) {
        const Flow flow = execute(*each, frame);
        if (flow != Flow::onward) return flow == Flow::break_ ? Flow::onward : flow;
    }
    return Flow::onward;
}

}  // namespace stockade::enforce
