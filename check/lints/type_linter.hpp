// One structure type under the lints, and the lints themselves, a file for each group.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "check/lints/overrides.hpp"
#include "check/lints/remedy.hpp"
#include "formats/load_content.hpp"
#include "properties/finding.hpp"
#include "properties/proof/prover.hpp"

namespace stockade::lints {

struct Lint {
    std::string_view id;
    unsigned rules = no_rules;  ///< those of the game that it rests on
    Severity at_most = Severity::error;
    bool names_a_variable = false;  ///< and not a part
};

struct LintReport {
    std::string part;
    SourceLocation where;
    std::string message;
    std::string fix;
    bool addon_could_mend = false;   ///< it rests on something's absence from configs that we may not all have
    bool script_could_mend = false;  ///< likewise from scripts
    Remedies remedies;               ///< if there are any, the first one's text stands in for `fix`
};

class TypeLinter {
public:
    /// `setup` has the compiled form of `loaded`.
    TypeLinter(const LoadedContent& loaded, const WorldSetup& setup, const TypeFacts& known,
               std::vector<Finding>& findings);

    const PartSpec& spec_of(PartIndex part) const { return element_at(type.parts, part); }
    const PartFacts& facts_of(PartIndex part) const { return element_at(facts.parts, part); }
    /// All that must be built first, directly or not. A part in a cycle needs itself.
    PartSet needs(PartIndex part) const;
    PartSet never_built() { return compiled.all_parts - prover.buildable().possibly(); }
    /// The other parts that need any of these, and can never be built.
    PartSet blocked_by(PartSet parts);
    /// The parts that can never be built, and that no finding has told of yet.
    PartSet unexplained() { return never_built() - explained_; }

    /// Whether the game's own method runs for this type, as far as the scripts at hand show.
    bool runs_stock(std::string_view method) const;
    /// Where a script fix belongs: "class MyWall", or "modded class Fence".
    std::string script_class() const;

    void report(const Lint& lint, LintReport report) const;
    /// One note for all the parts that lack something: `"a" has` + `lack` + `it`. Stock parts are left out.
    void note_parts(const Lint& lint, PartSet parts, std::string_view lack, std::string fix) const;

    /// `"a", "b" and "c"`.
    std::string quoted(PartSet parts) const;
    std::string quoted(PartIndex part) const { return quoted(PartSet::of(part)); }
    /// Takes these parts, and those that they block, as told of. Returns `; that blocks "b" too`, or nothing.
    std::string explain_never_built(PartSet parts);

    const LoadedContent& content;
    const TypeFacts& facts;
    const StructureSpec& type;
    const StructureType& compiled;
    proof::Prover prover;

private:
    std::vector<Finding>& findings_;
    PartSet explained_;
};

std::string quoted_list(std::span<const std::string> names, std::size_t shown = 6);

/// `one` or `many`, to agree with that number of parts.
inline std::string_view agreeing(PartSet parts, std::string_view one, std::string_view many) {
    return parts.size() == 1 ? one : many;
}

void lint_ids(TypeLinter& linter);
void lint_requirements(TypeLinter& linter);
void lint_conflicts(TypeLinter& linter);
void lint_materials(TypeLinter& linter);
void lint_tools(TypeLinter& linter);
/// Tells of what can never be built and the five above have not, so it runs after them.
void lint_never_built(TypeLinter& linter);
void lint_server_setup(const TypeLinter& linter);
void lint_zones(const TypeLinter& linter);
void lint_model(const TypeLinter& linter);
void lint_scripts(const TypeLinter& linter);
void lint_script_state(const TypeLinter& linter);

}  // namespace stockade::lints
