// Your game as a rapidcheck property: a generator of games that shrinks, and an assertion.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <ostream>
#include <sstream>
#include <string>
#include <vector>

#include <rapidcheck.h>
#include <stockade/game.hpp>

namespace stockade::api {

struct Scenario {
    std::string text;

    friend std::ostream& operator<<(std::ostream& stream, const Scenario& scenario) { return stream << scenario.text; }
};

/// The tester must outlive it.
inline rc::Gen<Scenario> games(GameTester& tester) {
    const auto seeds = rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
    const auto shorter = [&tester](const Scenario& game) {
        std::vector<std::string> lines;
        std::istringstream stream(game.text);
        for (std::string line; std::getline(stream, line);) lines.push_back(line + '\n');
        const auto join = [&tester](const std::vector<std::string>& kept) {
            std::string text;
            for (const std::string& line : kept) text += line;
            return Scenario{tester.tidy(text)};
        };
        return rc::seq::filter(rc::seq::map(rc::shrink::removeChunks(lines), join),
                               [size = game.text.size()](const Scenario& each) { return each.text.size() < size; });
    };
    return rc::gen::shrink(
        rc::gen::map(seeds, [&tester](std::uint64_t seed) { return Scenario{tester.generate(seed)}; }), shorter);
}

/// Fails the property if the game breaks an invariant, and then leaves INVARIANT.scenario in `folder`. While it plays,
/// the game is in a crash-N.scenario there, which therefore stays after a crash.
inline void assert_passes(GameTester& tester, const Scenario& game, const std::filesystem::path& folder = ".") {
    const std::filesystem::path playing =
        folder / ("crash-" + std::to_string(std::hash<std::string>()(game.text)) + ".scenario");
    std::filesystem::create_directories(folder);
    std::ofstream(playing) << game.text;
    const std::optional<Failure> failure = tester.check(game.text);
    std::filesystem::remove(playing);
    if (!failure) return;
    std::ofstream(folder / (failure->invariant + ".scenario")) << failure->scenario;
    RC_FAIL(failure->report);
}

}  // namespace stockade::api
