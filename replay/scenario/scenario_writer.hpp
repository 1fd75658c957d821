// Logs as scenario text. All of it is safe to print.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <utility>

#include "properties/finding.hpp"
#include "properties/state/action_text.hpp"
#include "replay/log.hpp"

namespace stockade {

std::string annotation_text(const Annotation& annotation);

/// Writes steps so that reading them back gives the same labels, and so the same hashes.
class ScenarioWriter {
public:
    /// Both must outlive the writer. `labels` may grow. Paths are relative to `folder`, by default the working one.
    ScenarioWriter(const LogHeader& header, const Labels& labels, std::filesystem::path folder = {})
        : header_(header), labels_(labels), folder_(std::move(folder)) {}

    /// A `label` line for each thing in the snapshot that the log starts from. They come after the directives.
    std::string starting_labels();
    /// Each step's line, after a `label` line if reading would not otherwise give its label that number.
    std::string lines_for(const Step& step);
    std::string lines_for(std::span<const Step> steps);

private:
    std::string introduce(Label label, bool is_placed);

    const LogHeader& header_;
    const Labels& labels_;
    std::filesystem::path folder_;
    Labels written_;
    LabelMap<bool> introduced_;
    std::size_t next_label_ = 0;
};

/// A whole scenario. Paths are relative to `folder`, by default the working one. If the log embeds what it needs, the
/// text names files that only `write_log` writes, says so in a comment, and does not replay without them.
std::string scenario_text(const Log& log, const std::filesystem::path& folder = {});

/// A log's scenario text, under a comment that says what it finds.
std::string scenario_of(const Finding& finding, const Log& log);

}  // namespace stockade
