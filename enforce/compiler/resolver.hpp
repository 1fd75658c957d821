// Turns one function's syntax into Code, and reports what the game's compiler would refuse in it.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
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
        const Node* declaration = nullptr;  ///< null for one that holds a part of an expression
        bool has_ended = false;             ///< its block has ended, so it counts only where nothing else has its name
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
    /// Null in a static function.
    Code* self_if_any() { return function_.is_static ? nullptr : self(); }
    Type* type_named(const Node& node);
    bool names_a_type(Name name);
    std::string_view spelled(Name name) const { return program_.names[name]; }
    Code* ordinary_body();
    Code* field_initialiser();
    Code* static_initialiser();
    Code* initial_value(const Node& variable, Type* type);
    bool is_constant(const Node* value);
    Code* declare(const Node& variable);
    Code* add_local(const Node* declaration, Type* type);
    Code* statement(const Node* node);
    Code* bare_statement(const Node& node);
    Code* block(std::span<const Node* const> statements);
    Code* loop_body(const Node* node);
    Code* for_each(const Node& node);
    Code* switch_on(const Node& node);
    Code* jump(const Node& node);

    // resolve_names.cpp
    Code* name(const Node& node);
    Code* keyword(Name word);
    Code* local_named(Name name, bool has_ended);
    Code* variable_named(Name name);
    Code* inherited_parameter(Name name);
    Code* checked_access(Variable& variable, const Owner& from);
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
    Code* creation(const Node& spelled_type, std::span<const Node* const> arguments);
    /// Lets the declaration that a new container goes into say whether it owns its items.
    void declare_ownership(Code& value, const Type& type, const Node& declaration, const Type* scope);
    Codes values(std::span<const Node* const> nodes);
    Function* choose_overload(const std::vector<Function*>& overloads, const Codes& arguments);
    Code* invoke(const std::vector<Function*>& overloads, const Owner& receiver, Codes arguments);
    bool takes_arguments(const Function& function, std::size_t count);
    bool prepare_arguments(Function& function, Codes& arguments);

    // resolve_operators.cpp
    Code* expression(const Node& node);
    Code* conversion(const Node& node);
    Code* operation(const Node& node);
    void settle_operands(Name sign, Codes& sides);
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

    // resolver_checks.cpp
    void report(std::string cause, std::string fix, Problem::Kind kind = Problem::Kind::mismatch);
    /// Null unless `place` is a variable.
    const Node* declaration_of(const Code& place) const;
    bool gives_nothing(const Code& value) const;
    Code* condition(const Node& node);
    /// `role` and `name` say what is to hold the value, as in "the parameter " and "count".
    void check_fit(const Code& value, Type& wanted, std::string_view role, Name name);
    void check_operands(Name sign, const Code& left, const Code& right);
    void check_writable(const Code& target, Problem::Kind kind);
    void check_update(const Node& written, const Code& target, std::string_view sign);
    void check_argument(const Code& argument, const Parameter& parameter);
    /// `declarer` is null for a global.
    void check_access(const Origin& member, const Type* declarer, const Owner& receiver);
    void check_has_object(const Origin& member, const Type& declarer);
    void check_cast(const Code& value, Type& target);
    void check_local(const Node& variable, const Type& type);
    void check_array(const Node& variable, const Code& array);
    void check_index(const Code& element);
    void check_returns(const Node& body);
    void check_return(const Code* value);

    Program& program_;
    Function& function_;
    std::vector<Local> locals_;  ///< the last of a name counts
    Variable* last_static_ = nullptr;
    std::vector<const Node*> slots_ = {nullptr};  ///< the declaration of each; the first holds `this`
    std::size_t loops_ = 0;                       ///< around the statement being resolved
    std::size_t switches_ = 0;
    const Node* unread_element_ = nullptr;  ///< an `a[n]` that only repeats a declaration, and so may be past the end
    bool has_frame_ = false;  ///< a parameter's default is evaluated in the caller's frame, and so has no locals
    std::int32_t line_ = 0;
};

}  // namespace stockade::enforce
