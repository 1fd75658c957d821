// A server's admin logs to actions, and to the story of each structure.
//
// There are two passes. The first matches lines to structures, and keeps the matches in a temporary file. Only then is
// it known which structures a selection takes, and the second acts those out.
#pragma once

#include <fstream>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/temporary_folder.hpp"
#include "replay/admin_log/chronicle.hpp"
#include "replay/admin_log/selection.hpp"

namespace stockade::admin_log {

class Import {
public:
    /// It must apply the action to the world. `match` is the line that the action is for.
    using Performer = std::function<void(const Action& action, const Match& match, bool inferred)>;

    Import(const Content& content, const Stringtable& strings, Selection selection);

    /// In date order. Throws InputError.
    void read(InputFile file);
    /// Ends the reading. Throws InputError if there is no building line, or none that is selected.
    void finish_reading();

    /// Replaces every player's name and id, and every file's name.
    void anonymise();

    /// `world` must be empty, and of the same content.
    Chronicle reenact(const World& world, const Performer& performer) const;

    const Sources& sources() const { return sources_; }

private:
    void keep(const Match& match);
    bool is_selected(const Match& match) const;

    Selection selection_;
    Lexicon lexicon_;
    Sources sources_;
    Matcher matcher_;
    EntryReader reader_;
    TemporaryFolder folder_;
    std::ofstream spool_;
    std::vector<bool> selected_sites_;
    std::uint64_t building_lines_ = 0;
    std::uint64_t selected_lines_ = 0;
};

}  // namespace stockade::admin_log
