// The script errors of a server that concern building, each once, though the server writes it to three files.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/content.hpp"
#include "replay/admin_log/script_log.hpp"

namespace stockade::admin_log {

constexpr std::size_t script_errors_max = 1000;

class ScriptErrors {
public:
    /// The scripts of the content's types and kits count as building code.
    explicit ScriptErrors(const Content& content);

    /// With no admin log there is no building to tell of, so any error counts.
    void keep_all() { keeps_all_ = true; }
    bool keeps_all() const { return keeps_all_; }
    /// A file that gives no date is taken to start at `start`.
    void read(InputFile file, Time start);
    /// Once all are read.
    void finish();

    /// In order of time, and last those with none.
    const std::vector<ScriptError>& kept() const { return errors_; }
    std::uint64_t files() const { return files_; }
    /// Whether there were more than `script_errors_max`.
    bool is_cut_short() const { return is_cut_short_; }

private:
    bool is_in_building_code(const ScriptError& error) const;
    void add(ScriptError error);

    std::set<std::string> class_names_;  ///< in lower case
    std::vector<ScriptError> errors_;
    std::map<std::vector<std::string>, std::vector<std::size_t>> errors_by_cause_;  ///< see `cause_of`
    std::uint64_t files_ = 0;
    bool is_cut_short_ = false;
    bool keeps_all_ = false;
};

}  // namespace stockade::admin_log
