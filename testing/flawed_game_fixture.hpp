// A fixture for tests that play on testing/flawed_game.py.
#pragma once

#include <string>
#include <vector>

#include "testing/command_fixture.hpp"

namespace stockade::test {

class FlawedGameFixture : public CommandFixture {
protected:
    FlawedGameFixture() { copy(source_path("testing/flawed_game.py"), folder / "game.py"); }

    static std::string engine(const std::string& flaws = "") { return " --engine 'python3 -SB game.py " + flaws + "'"; }
    static std::string fuzz(const std::string& flaws, int runs = 40) {
        return "stockade fuzz --runs " + std::to_string(runs) + engine(flaws);
    }

    /// That member of each object of a list.
    static std::vector<std::string> each(const Json& list, const std::string& key) {
        std::vector<std::string> values;
        for (const Json& object : list) values.push_back(object.value(key, ""));
        return values;
    }

    std::vector<std::string> causes_of(const std::string& command) const {
        return each(json_of(command)["findings"], "cause");
    }
    std::string text_of(const std::string& file) const { return read_file(folder / file); }
};

}  // namespace stockade::test
