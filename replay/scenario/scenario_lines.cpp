#include "replay/scenario/scenario_lines.hpp"

#include <fmt/core.h>

#include "base/line_reader.hpp"
#include "replay/scenario/directives.hpp"

namespace stockade {
namespace {

template <class Visit>
void for_each_scenario_line(std::string_view scenario, Visit visit) {
    LineReader lines(InputFile("scenario", std::string(scenario)));
    Words words;
    while (const std::optional<std::string_view> line = lines.next()) {
        words.split(*line, lines.name(), lines.line_number());
        visit(*line, words);
    }
}

}  // namespace

std::vector<std::string> action_lines(std::string_view scenario) {
    std::vector<std::string> actions;
    for_each_scenario_line(scenario, [&](std::string_view line, Words& words) {
        if (!words.at_end() && !Directives::take_keyword(words) && !words.take_if("label")) actions.emplace_back(line);
    });
    return actions;
}

std::string with_relative_paths(std::string_view scenario, const std::filesystem::path& folder) {
    std::string text;
    for_each_scenario_line(scenario, [&](std::string_view line, Words& words) {
        const std::optional<std::string_view> keyword = Directives::take_keyword(words);
        const std::filesystem::path path = keyword && !words.at_end() ? words.take_path().text : "";
        text += path.is_absolute()
                    ? fmt::format("{} {}", *keyword, as_word(proximate(path, absolute(folder)).generic_string()))
                    : std::string(line);
        text += '\n';
    });
    return text;
}

}  // namespace stockade
