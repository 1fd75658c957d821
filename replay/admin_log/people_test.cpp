#include "replay/admin_log/people.hpp"

#include <gmock/gmock.h>

namespace stockade::admin_log {
namespace {

using testing::ElementsAre;

struct Sighting {
    std::string_view name;
    std::string_view id;  ///< the game's ends in =
    bool echoes_previous = false;
};

std::vector<std::uint32_t> aliases_of(const std::vector<Sighting>& sightings) {
    People people;
    std::vector<Origin> lines;
    for (const auto& [name, id, echoes_previous] : sightings) {
        Origin line;
        people.identify({.player_name = name, .player_id = id, .format = id.ends_with('=') ? games_format : 1}, line);
        if (echoes_previous) people.link(lines.back().person, line.person);
        lines.push_back(line);
    }
    people.assign_aliases();
    std::vector<std::uint32_t> aliases;
    for (const Origin& line : lines) {
        EXPECT_EQ(people.name_on(line), sightings[aliases.size()].name);
        aliases.push_back(people[line.person].alias);
    }
    return aliases;
}

TEST(People, OnePlayerHasOneAliasWhateverTheirIdOrName) {
    EXPECT_THAT(aliases_of({{"Ann", "a="}, {"Bob", "b="}, {"Ann", "71"}, {"Ann", ""}, {"Anna", "a="}, {"Anna", "71"}}),
                ElementsAre(1, 2, 1, 1, 1, 1));
}

TEST(People, WhoShareANameAreToldApartUnlessALineIsEchoed) {
    EXPECT_THAT(aliases_of({{"Survivor", "a="}, {"Survivor", "b="}, {"Survivor", "72"}}), ElementsAre(1, 2, 3));
    EXPECT_THAT(aliases_of({{"Survivor", "a="}, {"Survivor", "b="}, {"Survivor", "72", true}}), ElementsAre(1, 2, 2));
}

TEST(People, WhoTakesAnothersNameIsNotTakenForThem) {
    EXPECT_THAT(aliases_of({{"Eve", "e="}, {"Bob", "e="}, {"Bob", "72"}}), ElementsAre(1, 1, 2));
}

}  // namespace
}  // namespace stockade::admin_log
