// What the loaded configs and scripts define, and whether that is all that a server would have.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engines/dayz/lints/walk.hpp"
#include "formats/config/name_map.hpp"
#include "formats/mod/game.hpp"

namespace stockade::dayz {

enum class NameKind : std::uint8_t { entity_class, slot, sound_set, animation, damage_zone, method };

constexpr bool belongs_to_an_object(NameKind kind) { return kind >= NameKind::animation; }

struct NameList {
    config::NameSet names;
    std::vector<std::string> all;     ///< in the order of their definitions
    std::vector<std::string> judged;  ///< those that a judged mod defines
    bool is_open = false;             ///< it could hold anything, as for a class whose parent is unknown
    bool may_be_in_a_model = false;   ///< the animations of a mod's type that lists none of its own
    bool lacks_stock_names = false;   ///< the game's folder lacks a config that adds to it

    void add(std::string_view name, bool is_judged);
};

class KnownNames {
public:
    KnownNames(const enforce::Game& game, Program& program) : game_(game), program_(program) {}

    /// For a kind that belongs to an object, it has those of `object` and of all that inherits from it.
    const NameList& of(NameKind kind, Type* object);
    /// Whether a type that can be made has this method of an entity. A getter that they all override does not count.
    bool is_run_by_some_type(const Function& method);
    /// Whether every addon that the script's own requires, however indirectly, was loaded.
    bool has_addons_of(const enforce::Script& script);
    /// Whether the game's scripts have that string, in which case a config that was not loaded will define it.
    bool is_spelled_by_the_game(std::string_view name) const;
    /// Whether a judged addon has that word in its name, and no absent one has.
    bool is_name_of_the_mod(std::string_view word) const;

private:
    struct Entity {
        const config::Entry* config = nullptr;
        Type* script = nullptr;  ///< the class that it runs
    };

    const std::vector<Entity>& entities();
    void add_entity_classes(NameList& list);
    void add_members_of_entities(NameList& list, NameKind kind, const Type& object);
    void add_methods(NameList& list, const Type& object);
    bool has_addon(std::string_view name) const;
    bool has_requirements(std::vector<const config::Entry*> addons) const;

    const enforce::Game& game_;
    Program& program_;
    std::map<std::pair<NameKind, const Type*>, NameList> lists_;
    std::vector<Entity> entities_;
    std::map<const enforce::Script*, bool> has_addons_;
};

}  // namespace stockade::dayz
