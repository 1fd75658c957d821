// What the game refuses in a function's signature: by itself, and against the method or constructor before it.
#include <algorithm>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "enforce/compiler/conversions.hpp"
#include "enforce/compiler/declaration_checks.hpp"

namespace stockade::enforce {
namespace {

constexpr std::size_t parameters_max = 16;

/// Recurses as deep as the tree is high, which the parser limits.
bool has_a_call(const Node* value) {
    return value != nullptr && (value->kind == Node::Kind::call || std::ranges::any_of(value->children, has_a_call));
}

class SignatureChecker {
public:
    SignatureChecker(Program& program, const Function& function)
        : program_(program), function_(function), node_(*function.origin.node) {}

    void run() {
        check_name();
        check_parameters();
        const Function* const earlier = function_.overridden;
        if (earlier == nullptr) return;
        if (std::ranges::count(function_.owner->constructors, &function_) > 0) return check_constructor(*earlier);
        check_override(*earlier);
    }

private:
    using enum Problem::Kind;

    void refuse(std::string_view cause, std::string fix, Problem::Kind kind) {
        program_.report({function_.origin.script, node_.line, fmt::format("{} {}", program_.name_of(function_), cause),
                         std::move(fix), kind});
    }
    std::string_view name_of(const Parameter& parameter) const { return program_.names[parameter.node->name]; }

    void check_name() {
        if (function_.owner == nullptr) {
            if (node_.has(modifier::is_private | modifier::is_protected))
                refuse("is private or protected, but is in no class", "remove the word", mistake);
            return;
        }
        const Name owner = function_.owner->layers[function_.layer].node->name;
        if (node_.has(modifier::is_destructor) && node_.name != owner) {
            refuse("is a destructor that does not have its class's name",
                   fmt::format("name it ~{}", program_.names[owner]), only_logged);
        }
    }

    void check_parameters() {
        if (function_.parameters.size() > parameters_max) {
            refuse(
                fmt::format("has {} parameters, and the game allows {}", function_.parameters.size(), parameters_max),
                "pass some of them in an object", mistake);
        }
        const auto end = function_.parameters.end();
        const auto first_optional = std::ranges::find_if(function_.parameters, &Parameter::has_default);
        const auto late = std::ranges::find_if_not(first_optional, end, &Parameter::has_default);
        if (late != end) {
            refuse(fmt::format("has no default for {}, though an earlier parameter has one", name_of(*late)),
                   "give it a default too, or put it first", mistake);
        }
        for (const Parameter& parameter : function_.parameters) check_parameter(parameter);
    }

    void check_parameter(const Parameter& parameter) {
        const Node& node = *parameter.node;
        check_variable_name(program_, {&node, function_.origin.script});
        if (has_a_call(node.children[0])) {
            refuse(fmt::format("has a call in the default of {}", name_of(parameter)),
                   R"(write a constant; a vector is written "0 1 0")", mistake);
        }
        if (node.has(modifier::is_notnull) && is_number(*parameter.type) &&
            program_.find_type(node.type->name) != nullptr)
            refuse(fmt::format("marks the number {} as notnull", name_of(parameter)), "remove the word", mistake);
        if (node.has(modifier::is_ref) && !node.has(modifier::is_autoptr)) {
            // Old mods have this throughout, so the cause is the same each time, and the report folds them.
            program_.report({function_.origin.script, node_.line, "a parameter is marked ref",
                             "remove ref: an argument lives for the whole call", only_in_diag});
        }
    }

    // The arguments of `new` go to each constructor in turn, so each starts with the parameters of the one before.
    void check_constructor(const Function& earlier) {
        if (function_.parameters.size() >= earlier.parameters.size()) return compare_parameters(earlier);
        refuse(fmt::format("takes {}, but the constructor before it, of {}, takes {}",
                           counted(function_.parameters.size(), "parameter"), earlier.owner->name,
                           earlier.parameters.size()),
               "start with the same parameters as that one", mismatch);
    }

    void check_override(const Function& earlier) {
        const std::string theirs = program_.name_of(earlier);
        if (!node_.has(modifier::is_override))
            refuse(fmt::format("overrides {} without the word override", theirs), "write override before its type",
                   only_in_diag);
        if (earlier.origin.node->has(modifier::is_sealed))
            refuse(fmt::format("overrides {}, which is sealed", theirs), "give it another name", mismatch);
        if (function_.is_static != earlier.is_static) {
            refuse(fmt::format("and {}, which it overrides, are not both static", theirs), "make the two agree",
                   only_in_diag);
        }
        const bool is_known =
            function_.result != program_.builtin.unknown && earlier.result != program_.builtin.unknown;
        if (is_known && function_.result->kind != earlier.result->kind) {
            refuse(fmt::format("returns {}, but overrides {}, which returns {}", function_.result->name, theirs,
                               earlier.result->name),
                   fmt::format("make it return {}", earlier.result->name), mismatch);
        }
        compare_parameters(earlier);
    }

    void compare_parameters(const Function& earlier) {
        STOCKADE_ASSERT(function_.parameters.size() >= earlier.parameters.size());
        for (std::size_t at = 0; at < earlier.parameters.size(); ++at) {
            const Parameter& own = function_.parameters[at];
            const Parameter& theirs = earlier.parameters[at];
            if (own.type->kind == Kind::any || theirs.type->kind == Kind::any) continue;
            if (!is_same_type(own.type, theirs.type)) {
                const bool are_related = own.type->kind == Kind::object && theirs.type->kind == Kind::object &&
                                         fit_of(program_, *own.type, *theirs.type) != Fit::none;
                refuse(fmt::format("takes {} as {}, but {} takes {} there", name_of(own), own.type->name,
                                   program_.name_of(earlier), theirs.type->name),
                       fmt::format("declare it as {}", theirs.type->name), are_related ? only_in_diag : mismatch);
            } else if (own.node->has(modifier::is_out) != theirs.node->has(modifier::is_out)) {
                refuse(fmt::format("and {} do not both mark {} as out", program_.name_of(earlier), name_of(own)),
                       "make the two agree", mismatch);
            } else if (own.node->name != theirs.node->name) {
                refuse(fmt::format("names a parameter {}, which {} names {}", name_of(own), program_.name_of(earlier),
                                   name_of(theirs)),
                       fmt::format("name it {}", name_of(theirs)), only_in_diag);
            }
        }
    }

    Program& program_;
    const Function& function_;
    const Node& node_;
};

}  // namespace

void check_signature(Program& program, const Function& function) {
    STOCKADE_ASSERT(function.role == Function::Role::ordinary);
    SignatureChecker(program, function).run();
}

}  // namespace stockade::enforce
