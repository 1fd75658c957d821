// The first pass over a server's admin logs. It matches lines to structures, and keeps the matches in a temporary file,
// since only at the end is it known which structures a selection takes. ImportedLog is the second pass.
#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/temporary_folder.hpp"
#include "replay/admin_log/matcher.hpp"
#include "replay/admin_log/script_errors.hpp"
#include "replay/admin_log/selection.hpp"

namespace stockade::admin_log {

class Import {
public:
    Import(const Content& content, const Stringtable& strings, Selection selection, LineFormats formats = {});

    /// A server's admin logs, in any order, and its script logs. A bad file is passed over with a warning. Any of
    /// the first may be a mod's own log, and `other_logs` are read only if they are.
    void read(std::vector<std::filesystem::path> admin_logs, std::span<const std::filesystem::path> script_logs,
              std::span<const std::filesystem::path> other_logs = {});
    /// One admin log. They must come in date order.
    void read(InputFile file);
    /// Ends the reading. Throws InputError if every file was bad, or there is nothing to tell, or nothing selected.
    void finish_reading();

    /// Once the reading has ended: the next header or selected line.
    std::optional<Match> next_match();

    const Sources& sources() const { return sources_; }
    const Selection& selection() const { return selection_; }
    const ScriptErrors& script_errors() const { return script_errors_; }

private:
    void take_own_logs(std::vector<std::filesystem::path>& files, std::span<const std::filesystem::path> others);
    void skip_file(std::optional<Diagnostic> problem);
    void require_something_to_tell() const;
    void keep(const Match& match);

    Selection selection_;
    Lexicon lexicon_;
    Sources sources_;
    Matcher matcher_;
    EntryReader reader_;
    ScriptErrors script_errors_;
    std::string first_script_log_;
    std::vector<Diagnostic> bad_files_;
    TemporaryFolder folder_;
    std::ofstream spool_;
    std::optional<InputFile> spooled_;
    std::vector<bool> selected_sites_;
    std::uint64_t building_lines_ = 0;
    std::uint64_t selected_lines_ = 0;
};

}  // namespace stockade::admin_log
