#include "check/reproduce/real_games.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "base/warnings.hpp"
#include "fuzz/kept_games.hpp"
#include "replay/admin_log/imported_log.hpp"

namespace stockade {
namespace {

constexpr std::size_t real_games_max = 32;
/// The game logs an action only when it ends.
constexpr Time seconds_after_an_error = 15;

}  // namespace

RealGames::RealGames(std::span<const std::filesystem::path> admin_logs, const LogHeader& header,
                     const Stringtable& strings) {
    if (admin_logs.empty()) return;
    admin_log::Import import(*header.setup.content, strings, {});
    try {
        import.read({admin_logs.begin(), admin_logs.end()}, {});
        import.finish_reading();
    } catch (const InputError& error) {
        log_warning(error.diagnostic());
        return;
    }
    admin_log::Chronicle chronicle;
    admin_log::ImportedLog log(import, header, chronicle);
    std::map<Label, std::size_t> positions;
    Step step;
    Expectation none;
    for (Time now = 0; log.next(step, none) != LogReader::Entry::end;) {
        if (step.annotation && step.annotation->time) now = *step.annotation->time;
        if (!uses(step.action.verb, field::label)) continue;
        const auto [position, is_new] = positions.try_emplace(std::exchange(step.action.label, {}), games_.size());
        std::vector<TimedAction>& game = is_new ? games_.emplace_back() : games_[position->second];
        // The scripts have few clients, and the log does not say who could do what.
        step.action.player = id_at<PlayerIndex>(index_of(step.action.player) % 2);
        if (game.size() < steps_of_a_kept_game_max) game.push_back({now, step.action});
    }
}

std::vector<std::vector<Action>> RealGames::before(std::optional<Time> time) const {
    std::multimap<Time, std::vector<Action>, std::greater<>> latest_first;
    for (const std::vector<TimedAction>& game : games_) {
        std::vector<Action> actions;
        Time last = 0;
        for (const auto& [when, action] : game) {
            if (time && when > *time + seconds_after_an_error) break;
            actions.push_back(action);
            last = when;
        }
        if (!actions.empty()) latest_first.emplace(last, std::move(actions));
        if (latest_first.size() > real_games_max) latest_first.erase(std::prev(latest_first.end()));
    }
    std::vector<std::vector<Action>> games;
    games.reserve(latest_first.size());
    for (auto& [last, actions] : latest_first) games.push_back(std::move(actions));
    return games;
}

}  // namespace stockade
