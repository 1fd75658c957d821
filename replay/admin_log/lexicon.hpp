// From the names in a line, in the server's language, to the types, parts and tools that they may mean.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/content.hpp"
#include "formats/mod/stringtable.hpp"
#include "replay/admin_log/line.hpp"

namespace stockade::admin_log {

/// A type that a line may be about, and the parts of it that the line may mean.
struct Subject {
    const StructureType* type = nullptr;
    PartSet parts;  ///< empty for a deed that is done to no part
};

/// A statement, as far as it can be understood without knowing where it was made.
struct Meaning {
    Deed deed{};
    std::vector<Subject> subjects;  ///< empty if nothing fits
    std::string problem;            ///< why nothing fits
    /// A fence is called Gate while it has one, and the log takes the name after the action.
    std::optional<bool> leaves_gate;
    bool names_type = false;
    bool names_part = false;
    ToolIndex tool = ToolIndex::none;  ///< none if it is not given, or not known
    std::string flag;
    std::vector<std::string> unknown_names;
};

constexpr bool is_done_to_a_part(Deed deed) {
    return deed == Deed::built || deed == Deed::dismantled || deed == Deed::repaired || deed == Deed::destroyed;
}
constexpr bool is_about_a_flag(Deed deed) { return deed == Deed::raised || deed == Deed::lowered; }

/// Whether the game lets `tool` do this. Any tool repairs and destroys.
bool can_do(const ToolSpec& tool, Deed deed, const Part& part);

class Lexicon {
public:
    Lexicon(const Content& content, const Stringtable& strings) : content_(content), strings_(strings) {}

    /// Null for a placed item that is no kit. A meaning lasts as long as the lexicon.
    const Meaning* meaning_of(const Statement& statement);

private:
    Meaning interpret(const Statement& statement) const;
    void find_kit(const Statement& statement, Meaning& meaning) const;
    void find_types(const Statement& statement, Meaning& meaning) const;
    void find_tool(std::string_view name, Meaning& meaning) const;
    void find_parts(std::string_view name, Meaning& meaning) const;
    void find_unnamed_parts(Meaning& meaning) const;

    const Content& content_;
    const Stringtable& strings_;
    std::unordered_map<std::string, Meaning> meanings_;  ///< a log repeats a few hundred statements
    std::string key_;
};

}  // namespace stockade::admin_log
