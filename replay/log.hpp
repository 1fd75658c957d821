// Everything is a log: content, a rule set and a list of actions, whatever file or program they came from.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "core/world.hpp"
#include "formats/load_content.hpp"
#include "properties/state/labels.hpp"
#include "properties/target.hpp"
#include "replay/account.hpp"
#include "replay/expectation.hpp"

namespace stockade {

/// What is known about a step beyond its action. None of it is hashed.
struct Annotation {
    SourceLocation source;
    std::optional<std::int64_t> time;                     ///< seconds since 1970 on the server's own clock
    std::optional<std::array<std::int32_t, 3>> position;  ///< east, north and up, in millimetres
    std::string player;
    bool inferred = false;  ///< the source does not show it, but it must have happened before `time`
    std::string note;

    bool operator==(const Annotation&) const = default;
};

struct Step {
    Action action;
    std::shared_ptr<const Annotation> annotation;  ///< mostly null

    /// A `wait 0` with a note holds the place in time of something that is no action, such as a script error.
    bool is_remark() const {
        return action.verb == Verb::wait && action.amount == 0 && annotation && !annotation->note.empty();
    }
};

struct LogHeader {
    WorldSetup setup;
    std::string snapshot;  ///< the world before the first step; empty for an empty world

    Needs needs = Needs::nothing;
    ContentPaths mods;  ///< whose scripts go with it, even where its content is embedded

    // Where the setup came from, for a scenario to name.
    std::optional<ContentPaths> content_paths;  ///< absent if the content is embedded in a log
    std::filesystem::path terrain_file;
    std::filesystem::path snapshot_file;

    /// All that was read, the log first, so that no output overwrites one.
    std::vector<std::filesystem::path> files;

    /// For messages.
    std::string name() const { return files.empty() ? "" : files.front().string(); }
};

/// The world before the first step. Throws InputError if the snapshot does not fit the content.
World starting_world(const LogHeader& header);

/// The header of a log that starts from an empty world of this content.
LogHeader header_for(LoadedContent content, const ContentPaths& paths, RuleSet rules);

/// Throws InputError if the log was made on a target of another kind than the one that is given.
void require_target(const LogHeader& header, Needs given);

/// Whether a `cfgGameplay.json` is among the files that content was loaded from.
bool includes_settings(std::span<const std::filesystem::path> files);

/// A step that did not do what it did when it was recorded.
struct Divergence {
    std::uint64_t step = 0;
    std::string message;
};

/// A log as a stream, so that its length costs no memory. Bad input is an InputError.
class LogReader {
public:
    enum class Entry : std::uint8_t { step, expectation, end };

    virtual ~LogReader() = default;

    virtual const LogHeader& header() const = 0;
    /// Those of the steps read so far, at least.
    virtual const Labels& labels() const = 0;

    /// Fills in one of the two. Every action passes `validate`.
    virtual Entry next(Step& step, Expectation& expectation) = 0;
    virtual bool has_expectations() const { return false; }

    /// Call it after applying each step. A log that recorded what its steps did names the first that now differs.
    virtual std::optional<Divergence> verify(const World& /*world*/, Verdict /*verdict*/) { return std::nullopt; }

    /// Before the first `next`: skips to the last snapshot that the log holds before this step, if it holds one.
    virtual std::optional<Checkpoint> skip_towards(std::uint64_t /*step*/) { return std::nullopt; }

    /// After the last step: the account of the import that wrote the log, if the log holds one.
    virtual void read_account(const AccountReceiver& /*receiver*/) {}
};

/// Reads past expectations. False at the end.
bool next_step(LogReader& reader, Step& step);

/// What the command line changes about a log.
struct LogOverrides {
    ContentPaths content;
    std::optional<RuleSet> rules;

    bool empty() const { return !rules && content.judged.empty() && content.dependencies.empty(); }
};

/// Opens a scenario or a binary log, told apart by its bytes. Warnings go to the logger.
std::unique_ptr<LogReader> open_log(const std::filesystem::path& path, const LogOverrides& overrides = {});
std::unique_ptr<LogReader> open_log(InputFile file, const LogOverrides& overrides = {});

/// A log in memory, without its expectations.
std::vector<Step> steps_of(std::span<const Action> actions);
std::vector<Action> actions_of(std::span<const Step> steps);

struct Log {
    LogHeader header;
    Labels labels;
    std::vector<Step> steps;

    std::vector<Action> actions() const { return actions_of(steps); }
};

Log read_all(LogReader& reader);

/// Replaces the file atomically: with a binary log if its name ends in `.stlog`, and otherwise with a scenario.
/// What a scenario needs and has no path for is written beside it. It refuses to overwrite one of `log.header.files`.
/// `last_line` ends a scenario.
void write_log(const Log& log, const std::filesystem::path& path, std::string_view last_line = {});

}  // namespace stockade
