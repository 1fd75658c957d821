// The first pass over a server's admin logs. It matches lines to structures, and keeps the matches in a temporary file,
// since only at the end is it known which structures a selection takes. ImportedLog is the second pass.
#pragma once

#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "base/temporary_folder.hpp"
#include "replay/admin_log/matcher.hpp"
#include "replay/admin_log/selection.hpp"

namespace stockade::admin_log {

class Import {
public:
    Import(const Content& content, const Stringtable& strings, Selection selection);

    /// In date order. Throws InputError.
    void read(InputFile file);
    /// Ends the reading. Throws InputError if there is no building line, or none that is selected.
    void finish_reading();

    /// Replaces every player's name and id, and every file's name.
    void anonymise();

    /// Once the reading has ended: the next header or selected line.
    std::optional<Match> next_match();

    const Sources& sources() const { return sources_; }

private:
    void keep(const Match& match);

    Selection selection_;
    Lexicon lexicon_;
    Sources sources_;
    Matcher matcher_;
    EntryReader reader_;
    TemporaryFolder folder_;
    std::ofstream spool_;
    std::optional<InputFile> spooled_;
    std::vector<bool> selected_sites_;
    std::uint64_t building_lines_ = 0;
    std::uint64_t selected_lines_ = 0;
};

}  // namespace stockade::admin_log
