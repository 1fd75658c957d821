// From the names in a line, in the server's language, to the types, parts and tools that they may mean.
#pragma once

#include <deque>
#include <optional>
#include <set>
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

/// What a line calls a structure that no loaded config describes. Either may be empty.
struct WrittenNames {
    std::string structure;
    std::string part;

    /// "Small Wall" for "[T1] Small Wall" and "Small Wall Kit": what stays the same over its life.
    std::string_view type() const;
};

/// A statement, as far as it can be understood without knowing where it was made.
struct Meaning {
    Deed deed{};
    std::vector<Subject> subjects;  ///< empty if nothing fits
    std::string problem;            ///< why nothing fits, in our own words
    /// The line's name for what the content lacks, which `problem` leads up to.
    std::optional<std::string> problem_name;
    /// A fence is called Gate while it has one, and the log takes the name after the action.
    std::optional<bool> leaves_gate;
    bool names_type = false;
    bool names_part = false;
    ToolIndex tool = ToolIndex::none;  ///< none if it is not given, or not known
    std::string written_tool;          ///< as the line names it, where the rules have no use for it
    std::string flag;                  ///< as the line names it
    std::vector<std::string> unknown_names;
    /// Set if it is about a structure with no config. If it has subjects too, one of those that fits exactly comes
    /// first.
    std::optional<WrittenNames> as_written;
    bool is_unknown_shape = false;
};

constexpr bool is_done_to_a_part(Deed deed) {
    return deed == Deed::built || deed == Deed::dismantled || deed == Deed::repaired || deed == Deed::destroyed;
}
constexpr bool is_about_a_flag(Deed deed) { return deed == Deed::raised || deed == Deed::lowered; }

/// The rules have no action on a flag or a finished shelter, so such a line does not bring its structure into the log.
constexpr bool is_outside_the_rules(Deed deed) { return is_about_a_flag(deed) || deed == Deed::packed; }

/// Whether the game lets `tool` do this. Any tool repairs and destroys.
bool can_do(const ToolSpec& tool, Deed deed, const Part& part);

class Lexicon {
public:
    Lexicon(const Content& content, const Stringtable& strings) : content_(content), strings_(strings) {}

    /// Null for a placed item that is no kit, and for a packed tent. A meaning lasts as long as the lexicon.
    const Meaning* meaning_of(const Statement& statement);

private:
    void learn_from(const Statement& statement, const Meaning& meaning);
    std::optional<Meaning> interpret(const Statement& statement) const;
    std::optional<Meaning> interpret_placing(const Statement& statement) const;
    std::optional<Meaning> interpret_packing(const Statement& statement) const;
    void find_types(const Statement& statement, Meaning& meaning) const;
    void find_tool(std::string_view name, Meaning& meaning) const;
    void find_parts(std::string_view name, Meaning& meaning) const;
    void find_unnamed_parts(Meaning& meaning) const;

    const Content& content_;
    const Stringtable& strings_;
    std::deque<Meaning> meanings_;
    std::unordered_map<std::string, const Meaning*> by_statement_;  ///< a log repeats a few hundred statements

    // A name that we do not know may be a known structure's, in another language, or else a mod's. Earlier lines tell.
    bool knows_the_language_ = false;
    std::set<std::string, std::less<>> names_with_known_parts_;

    std::string key_;
};

}  // namespace stockade::admin_log
