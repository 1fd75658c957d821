// The lines at the top of a scenario, which say what world it plays in.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/words.hpp"
#include "replay/log.hpp"

namespace stockade {

class Directives {
public:
    explicit Directives(std::filesystem::path scenario) : scenario_(std::move(scenario)) {}

    /// Takes the line's first word if it is that of a directive.
    static std::optional<std::string_view> take_keyword(Words& words);

    /// False, with nothing taken, if the line is no directive.
    bool read(Words& words);
    /// Loads the content.
    LogHeader header(const LogOverrides& overrides) const;

private:
    std::filesystem::path read_path(Words& words);
    LogHeader header_of_fallback(const LogOverrides& overrides) const;
    void read_engine_types(Words& words);
    void read_setting(Words& words);

    std::filesystem::path scenario_;
    std::optional<RuleSet> rules_;
    Needs needs_ = Needs::nothing;
    ContentPaths content_;
    std::filesystem::path terrain_;
    std::filesystem::path fallback_;
    std::optional<Diagnostic> missing_;  ///< the first path that is gone, if there is a fallback

    std::filesystem::path snapshot_;
    std::vector<std::pair<bool Settings::*, bool>> settings_;
};

/// The directives that give a header from Attachments. Paths are relative to `folder`.
std::string directives_text(const LogHeader& header, const std::filesystem::path& folder);

}  // namespace stockade
