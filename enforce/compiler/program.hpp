// The classes, functions and variables of a set of scripts. A class gets its members, and a function its code, only
// when first needed: building touches about one body in forty.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory_resource>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "enforce/compiler/code.hpp"
#include "enforce/syntax/syntax.hpp"

namespace stockade::enforce {

constexpr std::size_t ancestors_max = 128;
constexpr std::size_t template_instances_max = 20'000;
constexpr std::size_t type_name_bytes_max = 2048;

/// Some of a template's arguments, with a bit for each.
using ArgumentSet = std::uint16_t;
constexpr std::size_t argument_set_size = 16;

/// A declaration, and the script that holds it.
struct Origin {
    const Node* node = nullptr;
    const Script* script = nullptr;

    bool is_in_a_mod() const { return script->is_in_a_mod(); }
    bool is_judged() const { return script->author == Author::judged; }
};

template <class Visit>
void for_each_declaration(const Syntax& syntax, Visit visit) {
    for (const Script& script : syntax.scripts) {
        for (const Node* node : script.declarations) visit(Origin{node, &script});
    }
}

struct Variable {
    Name name{};
    Type* type = nullptr;
    Type* owner = nullptr;  ///< null for a global
    Origin origin;
    bool is_static = false;
    std::uint32_t index = 0;            ///< among an object's fields, or the program's statics
    Variable* predecessor = nullptr;    ///< in an enumeration
    Variable* earlier_local = nullptr;  ///< the static before it in the same function, which its value may name
    Function* initialiser = nullptr;    ///< of a static, once asked for
};

struct Parameter {
    Type* type = nullptr;
    bool is_out = false;
    const Node* node = nullptr;
    Code* default_value = nullptr;  ///< its default value, once the function's defaults are resolved

    bool has_default() const { return node->children[0] != nullptr; }
};

struct Function {
    enum class Role : std::uint8_t { ordinary, field_initialiser, static_initialiser, attribute };

    Name name{};
    Role role = Role::ordinary;
    bool is_static = false;
    bool is_native = false;
    bool has_defaults = false;  ///< its default arguments have been resolved
    std::uint32_t id = 0;
    std::uint32_t slot = 0;   ///< in the method table
    std::uint32_t layer = 0;  ///< which of its owner's `layers` declares it
    Type* owner = nullptr;
    Type* result = nullptr;
    std::vector<Parameter> parameters;
    Origin origin;
    Variable* variable = nullptr;  ///< the static that a static initialiser sets
    /// The method that it overrides; of a constructor, the one that runs just before it.
    const Function* overridden = nullptr;

    Code* body = nullptr;  ///< once compiled
    std::uint32_t frame_size = 0;
    std::uint32_t height = 0;
};

enum class Container : std::uint8_t { none, fixed_array, array, set, map };

struct Type {
    std::string name;
    Kind kind = Kind::object;
    std::uint32_t id = 0;
    std::vector<Origin> layers;    ///< its declaration, and then each `modded` one
    std::vector<Type*> arguments;  ///< of a template's instance
    Container container = Container::none;
    bool is_template = false;
    bool is_handle = false;        ///< an engine's pointer, declared as `typedef int[] Name`, which mixes with numbers
    Module module = Module::core;  ///< the first that declares it

    // The rest is known once it is complete.
    bool is_complete = false;
    bool is_partial = false;  ///< an unknown parent or a syntax error hides some of its members
    std::uint32_t depth = 0;  ///< the number of its ancestors
    Type* parent = nullptr;
    Type* key = nullptr;      ///< of a map
    Type* element = nullptr;  ///< of any container
    std::uint32_t field_count = 0;
    std::uint32_t slot_count = 0;
    std::vector<Variable*> variables;  ///< its own, in order
    std::vector<Function*> functions;  ///< its own, in order
    std::unordered_map<Name, Variable*> variables_by_name;
    std::unordered_map<Name, std::vector<Function*>> functions_by_name;
    std::vector<Function*> constructors;  ///< one for each layer that has one
    std::vector<Function*> destructors;
    std::vector<Function*> field_initialisers;

    /// Whether both come from one declaration, as a template and all its instances do.
    bool shares_declaration_with(const Type& other) const {
        return !layers.empty() && !other.layers.empty() && layers.front().node == other.layers.front().node;
    }

    /// Whether it is `other`, or inherits from it. The type must be complete.
    bool is_a(const Type& other) const {
        const Type* type = this;
        while (type != nullptr && type != &other) type = type->parent;
        return type != nullptr;
    }
    /// The last to run, which takes the arguments of `new`; null if it has none. The type must be complete.
    Function* constructor() const {
        const Type* type = this;
        while (type != nullptr && type->constructors.empty()) type = type->parent;
        return type == nullptr ? nullptr : type->constructors.back();
    }
};

std::string_view name_of_module(Module module);

class Program {
public:
    /// `syntax` must outlive it.
    explicit Program(const Syntax& syntax);

    /// The scripts' words; a running program adds its strings.
    Names names;
    struct {
        Type *any, *integer, *boolean, *real, *string, *vector, *type_name, *function, *object, *null;
        Type* unknown;  ///< of what did not resolve, so that one mistake is reported once
    } builtin{};

    /// The class, enumeration or alias of that name; null if there is none.
    Type* find_type(Name name);
    Type* find_type(std::string_view name);
    /// The type that `node` spells inside `scope`, which may be null. An unknown one is a problem.
    Type* resolve_type(const Node& node, const Type* scope, const Script& script);
    /// A variable's declared type, wrapped in a fixed array for each of its dimensions.
    Type* type_of_variable(const Node& variable, const Type* scope, const Script& script);
    Type* type_parameter(Name name, const Type* scope) const;
    Type* instance_of(Type& generic, const std::vector<Type*>& arguments);
    Type* fixed_array_of(Type* element);
    Type& complete(Type& type);

    // ownership.cpp
    /// The template arguments that `type` spells with no `ref`, as in `array<Egg>`.
    ArgumentSet weak_arguments(const Node& type, const Type* scope) const;
    /// Whether a field or a static refers to an object without keeping it alive. One whose type is a template's
    /// parameter is not, though an instance may make it so.
    bool is_declared_weak(const Variable& variable);

    /// A member, own or inherited, of a class; a global if `owner` is null.
    Variable* find_variable(Type* owner, Name name);
    /// The overloads, nearest first and without those that are overridden. Of `owner` itself, only earlier layers
    /// count.
    std::vector<Function*> find_functions(Type* owner, Name name, std::uint32_t before_layer = UINT32_MAX);

    /// A function's block, which is parsed now if it was deferred. Null if it has none, or has a syntax error.
    const Node* body_of(const Origin& function);
    void compile(Function& function);
    void resolve_defaults(Function& function);
    Function& initialiser_of(Variable& variable);
    /// Compiles everything that scripts of this author declare, so that `problems` has all their mistakes.
    void compile_all(Author author);

    /// What runs when the scripts load, in order: statics that are no constants, and attributes.
    std::vector<Function*> load_time_code();

    void report(Problem problem);
    /// A name that is not declared where it was looked for.
    struct MissingName {
        Name name{};
        Type* owner = nullptr;      ///< the class whose members were searched, if any
        bool is_qualified = false;  ///< it stands after a dot, so globals and types were not searched
        std::vector<Name> locals;
    };
    /// Reports `problem` with the kind and the fix that follow from what is declared.
    void report_missing(Problem problem, const MissingName& missing);
    /// Reports a use, in `script` and inside `scope`, of something that `module` declares, if that is compiled later.
    void require_known(std::string_view name, Module module, const Type* scope, const Script& script,
                       std::int32_t line);
    /// Whether the engine gives scripts a constant of this name, with no declaration.
    bool is_engine_constant(Name name, const Script& user);
    const Syntax& syntax() const { return syntax_; }
    const std::vector<Problem>& problems() const { return problems_; }
    std::string name_of(const Function& function) const;

    std::deque<Type> types;  ///< by id; the first stands for no type
    std::deque<Function> functions;
    std::vector<Variable*> statics;
    std::pmr::monotonic_buffer_resource code_storage;
    /// Bodies are compiled in any order, so each probe is also known by its function and a number within that.
    std::vector<std::pair<const Function*, std::uint32_t>> probes = {{}};

    Variable& add_static(Variable variable);

private:
    Type& add_type(std::string name, Kind kind);
    Function& add_function(Function function);
    Kind kind_of(const Node& declaration) const;
    void declare_type(const Origin& origin);
    void declare_modded(const Origin& origin);
    void declare_global(const Origin& origin);
    Type* resolve_alias(Name name);
    const Node& behind_aliases(const Node& type) const;

    // compile.cpp
    void add_probes(const Function& function, Code* code, std::size_t first);

    // missing_names.cpp
    std::optional<Name> intended_name(const MissingName& missing);

    // members.cpp
    void inherit(Type& type);
    void add_layer(Type& type, std::uint32_t layer);
    void add_variable(Type& type, const Origin& origin, std::uint32_t layer);
    void add_method(Type& type, const Origin& origin, std::uint32_t layer);
    Function& declare_function(Type* owner, const Origin& origin, std::uint32_t layer);
    const Function* overridden_by(const Function& function);

    const Syntax& syntax_;
    std::deque<Variable> variables_;
    std::unordered_map<Name, Type*> types_by_name_;
    std::unordered_map<Name, Origin> aliases_;
    std::map<std::vector<std::uint32_t>, Type*> instances_;  ///< by the ids of the template and its arguments
    Type globals_;
    std::unordered_map<const Node*, const Node*> parsed_bodies_;  ///< by the deferred one
    std::optional<std::set<std::string_view>> engine_constants_;  ///< once a mod asks for one
    std::size_t nesting_ = 0;                                     ///< of the classes and aliases being resolved
    std::vector<Problem> problems_;
    std::set<std::tuple<const Script*, std::int32_t, std::string>> reported_;
};

}  // namespace stockade::enforce
