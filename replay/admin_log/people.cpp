#include "replay/admin_log/people.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <span>

#include "base/assert.hpp"

namespace stockade::admin_log {
namespace {

/// A bit for each kind of id, and 0 for a person who has none.
unsigned id_kind_of(const Person& person) {
    if (!is_real_id(person.id)) return 0;
    return person.has_games_id ? 1 : 2;
}

/// Disjoint sets of persons, each of which is one player. A set's root is its first person.
class PlayerSets {
public:
    explicit PlayerSets(std::span<const Person> people) {
        for (const Person& person : people) nodes_.push_back({nodes_.size(), id_kind_of(person)});
    }

    std::size_t root_of(std::size_t person) {
        while (nodes_[person].parent != person) person = nodes_[person].parent = nodes_[nodes_[person].parent].parent;
        return person;
    }

    /// Does nothing if that would give one player two ids of the same kind.
    void merge(std::size_t one, std::size_t other) {
        const auto [first, second] = std::minmax({root_of(one), root_of(other)});
        if ((nodes_[first].id_kinds & nodes_[second].id_kinds) != 0) return;
        nodes_[second].parent = first;
        nodes_[first].id_kinds |= nodes_[second].id_kinds;
    }

private:
    struct Node {
        std::size_t parent = 0;
        unsigned id_kinds = 0;
    };

    std::vector<Node> nodes_;
};

std::map<std::string_view, std::vector<std::size_t>> bearers_by_name(std::span<const Person> people) {
    std::map<std::string_view, std::vector<std::size_t>> bearers;
    for (std::size_t person = 1; person < people.size(); ++person) {
        for (const Person::Name& name : people[person].names) bearers[name.text].push_back(person);
    }
    return bearers;
}

/// Whether two of them have ids of the same kind, as the many who are called Survivor do.
bool are_several_players(std::span<const std::size_t> bearers, std::span<const Person> people) {
    unsigned id_kinds = 0;
    for (const std::size_t person : bearers) {
        if ((id_kinds & id_kind_of(people[person])) != 0) return true;
        id_kinds |= id_kind_of(people[person]);
    }
    return false;
}

}  // namespace

void People::identify(const BuildingLine& line, Origin& origin) {
    if (line.player_name.empty() && line.player_id.empty() && !line.position) return;
    ((key_ = line.player_id) += '\n') += line.player_name;
    const auto [known, is_new_name] = by_id_and_name_.try_emplace(key_, origin);
    Origin& first_line = known->second;
    if (is_new_name) {
        const std::string id(line.player_id);
        first_line.person =
            by_id_.try_emplace(is_real_id(id) ? id : key_, id_at<PersonIndex>(people_.size())).first->second;
        // The game's ids are padded base 64, whoever writes them.
        if (index_of(first_line.person) == people_.size()) people_.push_back({id, id.ends_with('=')});
        std::vector<Person::Name>& names = people_[index_of(first_line.person)].names;
        first_line.name = static_cast<std::uint32_t>(names.size());
        names.push_back({std::string(line.player_name), first_line});
    }
    if (line.format == games_format) people_[index_of(first_line.person)].has_games_id = true;
    origin.person = first_line.person;
    origin.name = first_line.name;
}

void People::assign_aliases() {
    PlayerSets players(people_);
    for (const auto& [first, second] : links_) players.merge(index_of(first), index_of(second));

    for (const auto& [name, bearers] : bearers_by_name(people_)) {
        if (are_several_players(bearers, people_)) continue;
        // Whoever took the name later may be an impostor, who must not be given the deeds of its owner.
        std::optional<std::size_t> owner;
        for (const std::size_t person : bearers) {
            if (people_[person].names.front().text != name) continue;
            if (owner) players.merge(*owner, person);
            owner = person;
        }
    }

    std::uint32_t aliases = 0;
    for (std::size_t person = 1; person < people_.size(); ++person) {
        const std::size_t root = players.root_of(person);
        STOCKADE_ASSERT(root > 0 && root <= person);
        people_[person].alias = root == person ? ++aliases : people_[root].alias;
    }
}

}  // namespace stockade::admin_log
