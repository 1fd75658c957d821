// What every step of a log changed, as text, so that two builds can be compared without running side by side.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "replay/diff/world_facts.hpp"
#include "replay/log.hpp"

namespace stockade {

/// What one step did. Step 0 has no action, and sets all the facts that a log starts with.
struct Changes {
    std::string action;
    std::string outcome;
    Facts facts;     ///< the new states; an empty one ends a fact
    Facts removals;  ///< how, for some of those that end

    bool operator==(const Changes&) const = default;
};

/// A log's steps, as changes to its facts.
class ChangeSource {
public:
    virtual ~ChangeSource() = default;

    /// False at the end.
    bool advance();
    const Changes& changes() const { return changes_; }
    const Facts& facts() const { return facts_; }
    /// The name of the rule set.
    virtual std::string rules() const = 0;

private:
    /// `facts()` are still those from before the step.
    virtual bool next(Changes& changes) = 0;

    Changes changes_;
    Facts facts_;
};

/// From replaying a log.
std::unique_ptr<ChangeSource> changes_of(std::unique_ptr<LogReader> reader);

/// Nothing is consumed.
bool is_changes_file(InputFile& file);
/// Bad input is an InputError.
std::unique_ptr<ChangeSource> read_changes(InputFile file);
/// Replaces the file atomically, and returns the number of steps.
std::uint64_t write_changes(std::unique_ptr<LogReader> reader, const std::filesystem::path& path);

}  // namespace stockade
