#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "replay/scenario/attachments.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "replay/stlog/recorder.hpp"

namespace stockade {

/// `write_log` a step at a time, so that a log's length costs no memory. Nothing is at `path` until `finish`.
class LogWriter {
public:
    /// `world` is the header's starting world. `labels` must outlive the writer, and may grow.
    LogWriter(const std::filesystem::path& path, const LogHeader& header, const World& world, const Labels& labels);

    /// Call it after applying each step.
    void write(const World& world, const Step& step, Verdict verdict);
    /// After the last step. A scenario has no place for it.
    void tell(const AccountSection& section);
    /// `last_line` ends a scenario, and is left out of a binary log.
    void finish(std::string_view last_line = {});

private:
    struct ScenarioFile {
        ScenarioFile(const std::filesystem::path& path, const LogHeader& header, const Labels& labels);

        Attachments attachments;
        ScenarioWriter writer;
        OutputFile file;
        std::string unwritten;
    };

    // One of the two.
    std::optional<Recorder> recorder_;
    std::optional<ScenarioFile> scenario_;
};

}  // namespace stockade
