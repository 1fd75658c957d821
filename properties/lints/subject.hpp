// One structure type under the lints, and the lints themselves, a file for each group.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/load_content.hpp"
#include "properties/finding.hpp"
#include "properties/lints/overrides.hpp"
#include "properties/lints/part_graph.hpp"

namespace stockade::lints {

struct Lint {
    std::string_view id;  ///< users' baselines hold it, so it never changes
    Severity severity;
    unsigned rules = no_rules;  ///< those that it rests on
};

struct Report {
    std::string part;
    SourceLocation where;
    std::string message;
    std::string fix;
    bool addon_could_mend = false;  ///< it rests on something's absence from configs that we may not all have
};

class Subject {
public:
    Subject(const LoadedContent& loaded, const TypeFacts& known, std::vector<Finding>& findings);

    void report(const Lint& lint, Report report) const;
    /// One note for all the parts that lack something: `"a" has` + `lack` + `it`. Stock parts are left out.
    void note_parts(const Lint& lint, Parts parts, std::string_view lack, std::string fix) const;

    /// `"a", "b" and "c"`.
    std::string quoted(const Parts& parts) const;
    std::string quoted(std::size_t part) const { return quoted(only(part)); }
    /// `; that blocks "b" too`, or nothing.
    std::string also_blocked_by(const Parts& parts) const;

    const LoadedContent& content;
    const TypeFacts& facts;
    const StructureSpec& type;
    const PartGraph graph;

private:
    std::vector<Finding>& findings_;
};

std::string quoted_list(std::span<const std::string> names, std::size_t shown = 6);
/// `one` or `many`, to agree with that number of parts.
inline std::string_view agreeing(const Parts& parts, std::string_view one, std::string_view many) {
    return parts.count() == 1 ? one : many;
}

/// Words for the names in one of a part's lists that match no part. All are empty if there are none.
struct UnknownNames {
    std::string names;
    std::string cause;
    std::string fix;
};
UnknownNames unknown_names(const Subject& subject, std::size_t part, std::vector<std::string> PartSpec::* list,
                           std::string_view key);

void lint_ids(const Subject& subject);
void lint_requirements(const Subject& subject);
void lint_conflicts(const Subject& subject);
void lint_materials(const Subject& subject);
void lint_zones(const Subject& subject);
void lint_model(const Subject& subject);
void lint_scripts(const Subject& subject);

}  // namespace stockade::lints
