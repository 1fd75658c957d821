// Runs resolved scripts. They reach nothing outside it but the natives that it is given.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "enforce/vm/failure.hpp"
#include "enforce/vm/heap.hpp"
#include "enforce/vm/lifetimes.hpp"
#include "enforce/vm/native.hpp"
#include "enforce/vm/probes.hpp"
#include "enforce/vm/profiler.hpp"
#include "enforce/vm/taints.hpp"

namespace stockade::enforce {

/// Calls, rounds of loops and the work of natives, between one `reset_step_budget` and the next.
constexpr std::int64_t steps_max = 20'000'000;
/// The items or bytes that one step pays for, where they are only compared or copied.
constexpr std::size_t items_per_step = 16;
/// The heights of the bodies that are running, summed. It allows some 300 calls of the usual kind.
constexpr std::uint32_t nesting_max = 3000;
/// What one loop may allocate. It is far below the heap's size, so that an endless loop is caught before memory ends.
constexpr std::size_t loop_bytes_max = std::size_t{48} << 20;
/// Making a longer string costs more steps than an action has.
constexpr std::size_t string_bytes_max = steps_max;
constexpr std::size_t all_strings_bytes_max = std::size_t{256} << 20;

class Machine {
public:
    /// All that scripts can change.
    struct Image {
        Heap::Image heap;
        std::vector<Value> statics;
    };

    explicit Machine(Program& scripts);

    /// `name` is "Class.Method" or "Function". It also replaces one of the game's that has a body; "*.Method" does so
    /// in every class where it does more than return a constant. All must be bound before anything runs.
    void bind(std::string name, Native native, Effect effect);
    /// Takes the effect from the name, as the engine spells them: `Get…`, `Is…`, `Has…`, `Can…`, `Find…` and `Config…`
    /// only answer, perhaps by filling a container, and any other native may change anything.
    void bind(std::string name, Native native);
    /// Gives the constants that the engine defines, or nothing for one that it does not know.
    std::function<std::optional<Value>(const Code&)> engine_constant;
    /// If set, gives one reason for the guesses of many unbound natives, or else the empty text.
    std::function<std::string_view(const Function&)> reason_for_guess;

    // Calls from outside. A failure ends only the function in which it happens, and is added to `failures`.

    /// Takes `arguments` loosely, as the engine does, and writes back those that are `out`.
    Value run(Function& function, Value self, std::span<Value> arguments);
    /// The method of that name that best fits, if the object is alive and has one.
    Value send(Value object, Name method, std::initializer_list<Value> arguments = {});
    Function* method_of(const Object& object, Name method, std::size_t argument_count);
    /// Whether a `func` names a function, and its object is still there.
    bool can_invoke(const Value& callable);
    /// Calls a `func`, unless its object is gone.
    Value invoke(Value callable, std::span<Value> arguments);
    /// For a native that stands in for a script's method: runs that method's own body.
    Value run_replaced(Call& call);
    /// The object is pinned, as is any that `create` makes or that `run` gives back.
    Object& allocate(Type& type);
    void initialise_fields(Object& object);
    /// Fields first, and then each constructor from the furthest ancestor's on.
    void construct(Object& object, std::span<Value> arguments = {});
    Value create(Type& type, std::initializer_list<Value> arguments = {});
    /// As a script's `new` does, so that the object lives only while something owns it.
    Value create_unpinned(Type& type, std::span<Value> arguments = {}, ArgumentSet weak_arguments = 0);
    /// Runs its destructors. Every reference to it then reads as null.
    void destroy(Object& object);
    /// Called before scripts `delete` an object; false keeps it.
    std::function<bool(Object&)> may_delete;
    /// One of `Program::load_time_code`.
    void run_at_load(Function& function);

    Value& static_value(Variable& variable);
    /// By `Variable::index`. One that has never been used is of the kind `any`, or is past the end.
    std::span<const Value> statics() const { return statics_; }
    /// Null if the object is gone, or has no such field.
    Value* field(Value object, Name name);

    // Values.

    Value string(std::string_view text);
    std::string_view text(const Value& value) const { return program.names[value.string()]; }
    Name to_text(const Value& value);
    Name join(Name left, Name right);
    Name lower_case(Name text);
    Value convert(Value value, Kind kind);
    bool is_true(const Value& value);
    bool are_equal(const Value& left, const Value& right);
    Value value_of(const Object& object) const { return Value::of(heap.handle_of(object)); }
    static Value value_of(const Type& type) { return {Kind::type, {}, type.id}; }
    Type* type_in(const Value& value);

    // Failures and limits.

    /// Ends the script function that is running.
    [[noreturn]] void fail(Failure::Cause cause, std::string message, Taint taint = Taint::none);
    /// Notes a failure, and lets the function go on.
    void record(Failure::Cause cause, std::string message, Taint taint = Taint::none);
    void give_up_for_memory();
    void check_index(const Value& index, std::size_t count, Taint taint = Taint::none);
    std::vector<Frame> stack() const;
    /// The innermost frame, which for a native is the script that called it. It has no function if no script runs.
    Frame caller() const { return frames_.empty() ? Frame() : frames_.back(); }
    /// For work that a native does on a script's behalf.
    void charge_steps(std::size_t steps) {
        profiler.add_operations(steps);
        charge_overhead(steps);
    }
    void charge_for_scan(std::size_t items) { charge_steps(items / items_per_step); }
    /// For work that counts towards the limit, and is no operation of a script's.
    void charge_overhead(std::size_t steps) {
        steps_left_ -= static_cast<std::int64_t>(steps);
        if (steps_left_ < 0) halt_endless();
    }
    void reset_step_budget() { steps_left_ = step_limit; }
    /// What we make up for a native that we lack.
    Value guess(const Function& native);

    Image image() const { return {heap.image(), statics_}; }
    void restore(const Image& image);
    /// Gives every null that is stored anywhere this taint, and every static that is yet to be read. A mod's static
    /// whose name is not among `ever_set` is spared, since it is null in the game too.
    void taint_all_nulls(Taint taint, std::unordered_set<Name> ever_set);

    Program& program;
    Heap heap;
    Taints taints;
    Lifetimes lifetimes{*this, heap};
    Probes probes;
    Profiler profiler;
    std::vector<Failure> failures;
    std::int64_t step_limit = steps_max;
    bool marks_coverage = true;  ///< sets `Code::has_run`
    /// Where the last result came from: a `return` that did not merely hand on another script's.
    Frame last_return;

private:
    friend class WriteFinder;

    enum class Flow : std::uint8_t { next, broke, continued, returned };
    struct FunctionAborted {};  ///< thrown to end the script function that is running
    /// Thrown to end every script function that is running.
    struct RunAborted {
        bool has_blamed_loop = false;  ///< the failure already names the loop that did not end
    };

    struct LoopStart {
        std::int64_t steps_left = 0;
        std::size_t bytes_used = 0;
    };

    struct Layout {
        bool is_known = false;
        std::vector<Function*> methods;
        std::vector<Value> fields;
        std::vector<Function*> field_initialisers;
        std::vector<Function*> constructors;
        std::map<std::pair<Name, std::size_t>, Function*> methods_by_name;  ///< with the number of arguments
        std::unordered_map<Name, const Variable*> fields_by_name;
    };

    struct BoundNative {
        Native run;
        Effect effect = Effect::anything;
    };

    struct Binding {
        bool is_known = false;
        const BoundNative* native = nullptr;
        Taint taint = Taint::none;  ///< of the values that we make up for it, if it is an unbound native
    };

    struct Joined {
        Name left{};
        Name right{};
        Name result{};
    };

    // values.cpp
    void charge_for_string(std::size_t length);

    // machine.cpp
    Layout& layout_of(Type& type);
    void taint_if_null(const Variable& variable, Value& value) const;
    Taint guess_after_error() { return taints.guess("what the game does after a script error"); }
    /// Gives the innermost frame the line that a failure from here on would name.
    void set_line(const Code& code) {
        if (!frames_.empty()) frames_.back().line = code.line;
    }
    void halt_endless();
    [[noreturn]] void halt_recursion();
    void add_nesting(std::uint32_t height) {
        nesting_ += height;
        if (nesting_ > nesting_max) halt_recursion();
    }
    Value* push_slots(std::size_t count) {
        if (count > static_cast<std::size_t>(stack_.data() + stack_.size() - top_)) throw OutOfMemory();
        std::fill_n(top_, count, Value());
        return std::exchange(top_, top_ + count);
    }
    /// Ends the temporaries after the first `kept`, and frees what nothing holds any more.
    void sweep(std::size_t kept) {
        lifetimes.end_temporaries_after(kept);
        lifetimes.sweep({stack_.data(), top_});
    }

    // aftermath.cpp
    std::vector<std::pair<std::string, std::string>> locals_of(const Frame& frame);
    std::string described(const Value& value, const Type& type);
    void taint_unassigned(const Function& aborted, const Value& self);

    // natives.cpp
    Binding& binding_of(Function& function);
    Value enter_native(const BoundNative& native, Function& function, std::span<Value> values, const Code* site);
    Value skip_native(const Function& function, std::span<Value> values, Value result);
    void taint_outputs(const Function& function, std::span<Value> values, Effect effect, Taint taint);

    // calls.cpp
    Value enter(Function& function, Value* frame, std::size_t count, const Code* site);
    Value enter_body(Function& function, Value* frame, std::size_t count);
    Value enter_guessed_receiver(Function& function, Value* frame, std::size_t count);
    static Function& override_in(std::span<Function* const> methods, Function& function);
    Value call(const Code& code, Value* frame);
    /// Makes a call whose operands have already been evaluated.
    Value call_with(const Code& code, Value* frame, std::initializer_list<Value> operands);
    Value end_call(Value result) {
        lifetimes.add_temporary(result);
        lifetimes.sweep({stack_.data(), top_});
        return result;
    }
    Value dispatch(const Code& code, Value* callee, Value* frame);
    Value run_unpinned(Function& function, Value self, std::span<Value> arguments);
    Value call_on_null(const Code& code, std::span<Value> values);
    void write_back(const Code& code, const Value* callee, Value* frame);
    Value creation(const Code& code, Value* frame);

    // regions.cpp
    /// To be called before `branch` chooses a path by a value with this taint.
    void branch_on(Taint taint, const Code& branch, Value* frame) {
        if (Taints::is_guess(taint)) open_region(taint, branch, frame);
    }
    void open_region(Taint taint, const Code& branch, Value* frame);

    // evaluate.cpp
    Value evaluate(Code& code, Value* frame) {
        if (code.op == Op::local) return frame[code.index];
        if (code.op == Op::constant) return code.constant;
        profiler.add_operations(1);
        return evaluators[code.evaluator](*this, code, frame);
    }
    Value evaluate_operation(Code& code, Value* frame);
    Value operate(const Code& code, Value left, Value right);
    Value logical(const Code& code, Value* frame);
    Value list(const Code& code, Value* frame);
    Value fixed_array(const Code& code, std::size_t dimension, Type& type, Value* frame);
    Value engine_value(Code& code);
    Value bound_method(const Code& code, Value* frame);

    // shortcuts.cpp
    struct Shortcuts;
    using Evaluator = Value (*)(Machine&, Code&, Value*);
    static const Evaluator* const evaluators;

    // places.cpp
    enum class Access : std::uint8_t { read, write };
    Value& place(Code& code, Value* frame);
    Value& field_of(const Code& code, const Value& owner, Access access);
    Value& element_of(const Code& code, Value* frame, Access access);
    Value use_null(const Code& code, const Value& null);
    Value& place_in_null(const Code& code, const Value& null, Access access);
    Value assign(Code& target, const Value& value, Value* frame);
    Value global(Code& code);
    Value component(const Code& code, Value* frame);

    // statements.cpp
    /// What a `return` gives is held by nothing until its caller has it, so the caller does that sweep.
    Flow execute(Code& code, Value* frame) {
        const std::size_t temporaries = lifetimes.temporary_count();
        code.has_run |= marks_coverage;
        Flow flow = Flow::next;
        code.op < Op::block ? void(evaluate(code, frame)) : void(flow = execute_statement(code, frame));
        if (flow != Flow::returned) sweep(temporaries);
        return flow;
    }
    Flow execute_statement(Code& code, Value* frame);
    Flow execute_rare(Code& code, Value* frame);
    bool test(const Code& branch, Value* frame);
    Flow loop(Code& code, Value* frame);
    void end_round(const Code& loop, const Code& body, const LoopStart& start);
    Flow while_loop(const Code& code, Value* frame, const LoopStart& start);
    Flow for_each(const Code& code, Value* frame, const LoopStart& start);
    std::size_t bytes_used() const { return heap.bytes() + program.names.bytes(); }
    Flow switch_on(const Code& code, Value* frame);

    std::map<std::string, BoundNative, std::less<>> natives_;
    std::vector<Binding> bindings_;  ///< by function
    std::deque<Layout> layouts_;     ///< by type
    std::vector<Value> statics_;     ///< one of the kind `any` is not yet initialised
    std::vector<Value> stack_;
    Value* top_ = nullptr;
    std::vector<Frame> frames_;
    std::vector<Joined> joined_;
    std::unordered_map<Name, Name> lowered_;
    Value result_;                    ///< of the function that is returning
    Value scratch_;                   ///< takes what is assigned to something that is no place
    const Object* holder_ = nullptr;  ///< of the field or element that `place` last gave
    Taint taint_of_nulls_ = Taint::none;
    std::unordered_set<Name> ever_set_;
    std::uint32_t nesting_ = 0;
    std::int64_t steps_left_ = steps_max;
};

inline std::string_view Call::text(std::size_t at) { return machine.text((*this)[at]); }

// That an object is one of start-up's, say, has no bearing on what a native does with it.
inline Value& Call::depend_on(Value& value) {
    Taints& taints = machine.taints;
    const Object* const given = machine.heap.find(value);
    taints.inputs =
        taints.merge(taints.inputs, value.kind == Kind::object ? Taints::guess_in(value.taint) : value.taint);
    if (given != nullptr) taints.inputs = taints.merge(taints.inputs, Taints::guess_in(given->taint));
    return value;
}

}  // namespace stockade::enforce
