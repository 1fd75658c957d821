#include "replay/scenario/scenario_lines.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/line_reader.hpp"
#include "base/portable_path.hpp"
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

std::string with_paths_moved(std::string_view scenario, const std::filesystem::path& from,
                             const std::filesystem::path& to) {
    constexpr auto with_a_path =
        std::to_array<std::string_view>({"content", "with", "include-root", "terrain", "snapshot", "update"});
    std::string text;
    for_each_scenario_line(scenario, [&](std::string_view line, Words& words) {
        const std::string_view keyword =
            words.take_if("update") ? "update" : Directives::take_keyword(words).value_or("");
        text += std::ranges::count(with_a_path, keyword) > 0
                    ? fmt::format("{} {}", keyword,
                                  as_word(portable_path(resolve_portable_path(words.take_path().text, from), to)))
                    : std::string(line);
        text += '\n';
    });
    return text;
}

}  // namespace stockade
