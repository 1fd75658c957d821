// Logs as scenario text. All of it is safe to print.
#pragma once

#include <filesystem>
#include <string>

#include "replay/log.hpp"

namespace stockade {

std::string action_text(const Action& action, const Content& content, const Labels& labels);
std::string annotation_text(const Annotation& annotation);

/// Writes steps so that reading them back gives the same labels, and so the same hashes.
class ScenarioWriter {
public:
    ScenarioWriter(const Content& content, const Labels& labels) : content_(content), labels_(labels) {}

    /// The step's line, after a `label` line if reading would not otherwise give its label that number.
    std::string lines_for(const Step& step);

private:
    const Content& content_;
    const Labels& labels_;
    LabelMap<bool> declared_;
    std::size_t next_label_ = 0;
};

/// A whole scenario. Paths are relative to `folder`, or absolute if that is empty.
std::string scenario_text(const Log& log, const std::filesystem::path& folder = {});

}  // namespace stockade
