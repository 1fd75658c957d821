#include "fuzz/kept_files.hpp"

#include "base/files.hpp"
#include "base/line_reader.hpp"
#include "fuzz/shrinker.hpp"
#include "replay/scenario/line_parser.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "replay/suite.hpp"

namespace stockade {
namespace {

void read_kept_file(const std::filesystem::path& file, const LogHeader& header,
                    std::vector<std::vector<Action>>& games) {
    const Content& content = *header.setup.content;
    LineReader lines{InputFile(file)};
    Words words;
    Labels labels;
    std::vector<Action> game;
    const auto end_game = [&] {
        if (!game.empty()) games.push_back(std::exchange(game, {}));
        labels = {};
    };
    while (const std::optional<std::string_view> line = lines.next()) {
        try {
            words.split(*line, lines.name(), lines.line_number());
            if (words.at_end()) {
                end_game();
                continue;
            }
            const Action action = LineParser(words, content.names(), labels, dialect_of(header)).action();
            if (flaw_of(action, content) == nullptr) game.push_back(action);
        } catch (const InputError&) {
            continue;
        }
    }
    end_game();
}

}  // namespace

std::vector<std::vector<Action>> read_kept_games(std::span<const std::filesystem::path> folders,
                                                 const LogHeader& header) {
    std::vector<std::vector<Action>> games;
    for (const std::filesystem::path& file : kept_files_under(folders)) read_kept_file(file, header, games);
    return games;
}

void write_kept_games(const std::filesystem::path& file, std::span<const std::vector<Action>> games,
                      const LogHeader& header) {
    std::string text =
        "# Games that `stockade fuzz --corpus` goes on from. It rewrites this file, which may be deleted.\n";
    for (const std::vector<Action>& game : games) {
        const Log log = with_labels_in_order({.header = header, .steps = steps_of(game)});
        text += '\n' + ScenarioWriter(log.header, log.labels).lines_for(log.steps);
    }
    write_file(file, text);
}

}  // namespace stockade
