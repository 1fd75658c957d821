// Turns one function's syntax into Code. It reports what has no declaration, and lets types mix as freely as the game
// does: we cannot ask its compiler, and a false error is worse than a missed one.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "enforce/compiler/program.hpp"

namespace stockade::enforce {

class Resolver {
public:
    Resolver(Program& program, Function& function) : program_(program), function_(function) {}

    void resolve_body();
    void resolve_defaults();

private:
    using Codes = std::vector<Code*>;

    struct Local {
        Name name{};
        Type* type = nullptr;
        std::uint32_t slot = 0;
        Variable* as_static = nullptr;
        bool has_ended = false;  ///< its block has ended, so it counts only where nothing else has its name
    };

    /// What stands before a dot.
    struct Owner {
        Type* type = nullptr;
        Code* value = nullptr;  ///< null if it is the type's own name
        bool is_super = false;
    };

    // resolver.cpp
    Code* make(Code code, std::span<Code* const> operands = {});
    Code* make(Code code, std::initializer_list<Code*> operands) {
        return make(code, std::span(operands.begin(), operands.size()));
    }
    Code* constant(Value value, Type* type) { return make({.constant = value, .type = type}); }
    Code* unresolved() { return make({.op = Op::unresolved, .type = program_.builtin.unknown}); }
    Code* refuse(std::string cause, std::string fix, Problem::Kind kind);
    /// For a name after a dot, `qualifier` is the type before it.
    Code* refuse_missing(std::string cause, Name name, Type* qualifier = nullptr);
    Code* self();
    Type* type_named(const Node& node);
    std::string spelled(Name name) const { return std::string(program_.names[name]); }
    Code* field_initialiser();
    Code* static_initialiser();
    Code* initial_value(const Node& variable, Type* type);
    bool is_constant(const Node* value);
    Code* declare(const Node& variable);
    Code* add_local(Name name, Type* type);
    Code* statement(const Node* node);
    Code* bare_statement(const Node& node);
    Code* block(std::span<const Node* const> statements);
    Code* for_each(const Node& node);
    Code* switch_on(const Node& node);
    Code* jump(const Node& node);

    // resolve_names.cpp
    Code* name(const Node& node);
    Code* keyword(Name word);
    Code* local_named(Name name, bool has_ended);
    Code* variable_named(Name name);
    Code* inherited_parameter(Name name);
    Code* access(Variable& variable, Code* object);
    Code* type_value(Type* type);
    Code* bind(Function& function, Code* object);
    Owner owner(const Node& node);
    Code* member(const Node& node);

    // resolve_calls.cpp
    Code* call(const Node& node);
    Code* call_unqualified(const Node& callee, std::span<const Node* const> arguments);
    Code* call_member(Owner receiver, Name name, std::span<const Node* const> arguments);
    Code* cast(Type* target, Name name, std::span<const Node* const> arguments);
    Code* creation(Type* type, std::span<const Node* const> arguments);
    Codes values(std::span<const Node* const> nodes);
    Function* choose_overload(const std::vector<Function*>& overloads, const Codes& arguments);
    Code* invoke(const std::vector<Function*>& overloads, const Owner& receiver, Codes arguments);
    bool prepare_arguments(Function& function, Codes& arguments);

    // resolve_operators.cpp
    Code* expression(const Node& node);
    Code* convert(Code* value, Type* target);
    Code* list(const Node& node);
    Code* index(Code* owner, Code* position);
    Code* assign(Code* target, Code* value);
    Code* spill_to_local(Code* value, Codes& effects);
    /// Moves the calls inside `target` to `effects`, and returns a target that can be both read and written.
    Code* hoist_side_effects(Code* target, Codes& effects);
    Code* update(Code* target, Name sign, Code* amount, bool gives_old_value);
    Code* assignment(const Node& node);
    Code* unary(const Node& node);
    Code* binary(Name sign, Code* left, Code* right);
    Code* join(Code* left, Code* right);

    Program& program_;
    Function& function_;
    std::vector<Local> locals_;  ///< the last of a name counts
    Variable* last_static_ = nullptr;
    std::uint32_t slots_ = 1;
    bool has_frame_ = false;  ///< a parameter's default is evaluated in the caller's frame, and so has no locals
    std::int32_t line_ = 0;
};

}  // namespace stockade::enforce
