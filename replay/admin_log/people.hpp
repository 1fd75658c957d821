// The players that a server's logs name. The game and its mods give one player different ids, and a player may change
// name, so there are three things to keep apart: a name belongs to a line, an id to a Person, and an alias to a player.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/ids.hpp"
#include "replay/admin_log/line.hpp"

namespace stockade::admin_log {

enum class PersonIndex : std::uint32_t { nobody };

/// The game writes "Unknown" or "ERROR" for a player who is just leaving.
constexpr bool is_real_id(std::string_view id) { return !id.empty() && id != "Unknown" && id != "ERROR"; }

/// Where a line is, and who did it when.
struct Origin {
    std::uint32_t file = 0;
    PersonIndex person = PersonIndex::nobody;
    std::uint32_t name = 0;  ///< the one that the line gives, among the person's names
    std::uint64_t line = 0;
    Time time = 0;
};

/// One id; or, for lines that have no id, one name.
struct Person {
    struct Name {
        std::string text;
        Origin first_line;
    };

    std::string id;
    bool has_games_id = false;  ///< otherwise it is a mod's, which is mostly the Steam id
    std::vector<Name> names;    ///< in order of first use
    std::uint32_t alias = 0;    ///< from 1; those who are one player share it
};

class People {
public:
    /// Fills in the `person` and the `name` of `origin`.
    void identify(const BuildingLine& line, Origin& origin);
    /// Notes that two lines tell of one action, so that their persons are one player.
    void link(PersonIndex first, PersonIndex second) { links_.emplace(first, second); }
    /// After the last line. Two persons are one player if they were linked, or else if both began with a name that no
    /// other player has had. One player never has two ids of the same kind.
    void assign_aliases();

    const Person& operator[](PersonIndex person) const { return people_[index_of(person)]; }
    const std::string& name_on(const Origin& line) const { return (*this)[line.person].names[line.name].text; }

private:
    std::vector<Person> people_ = {{.names = {{}}}};
    std::unordered_map<std::string, PersonIndex> by_id_;
    std::unordered_map<std::string, Origin> by_id_and_name_;
    std::set<std::pair<PersonIndex, PersonIndex>> links_;
    std::string key_;  ///< kept for its memory
};

}  // namespace stockade::admin_log
