#include "engines/dayz/action_classes.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace stockade::dayz {
namespace {

constexpr std::size_t components_max = 16;

struct VerbClass {
    std::string_view name;
    Verb verb;
};

constexpr auto classes_of_the_game = std::to_array<VerbClass>({
    {"ActionFoldBaseBuildingObject", Verb::fold},
    {"ActionBuildPart", Verb::build},
    {"ActionBuildShelter", Verb::build},
    {"ActionDismantlePart", Verb::dismantle},
    {"ActionDestroyPart", Verb::destroy},
    {"ActionRepairPart", Verb::repair},
    {"ActionMountBarbedWire", Verb::mount},
    {"ActionUnmountBarbedWire", Verb::unmount},
    {"ActionOpenFence", Verb::open},
    {"ActionCloseFence", Verb::close},
    {"ActionDialCombinationLockOnTarget", Verb::unlock},
    {"ActionRaiseFlag", Verb::use},
    {"ActionLowerFlag", Verb::use},
});

/// A mod's class that inherits from none of those stands for a verb if its name has these words.
bool is_named_for(std::string_view name, Verb verb) {
    const auto has = [&](std::string_view word) { return name.find(word) != std::string_view::npos; };
    switch (verb) {
        case Verb::fold: return has("Fold");
        case Verb::open: return has("Open");
        case Verb::close: return has("Close");
        case Verb::build: return has("Build") && has("Part");
        case Verb::dismantle: return has("Dismantle") && has("Part");
        case Verb::destroy: return has("Destroy") && has("Part");
        case Verb::repair: return has("Repair") && has("Part");
        default: return verb == Verb::use;
    }
}

void collect_words(const enforce::Node* node, const enforce::Names& names, std::vector<Name>& words) {
    if (node == nullptr || words.size() == components_max) return;
    const std::string_view text = names[node->name];
    const bool could_be_a_selection = !text.empty() && text.find_first_of("# ") == std::string_view::npos;
    if (node->kind == enforce::Node::Kind::string && could_be_a_selection &&
        std::ranges::count(words, node->name) == 0) {
        words.push_back(node->name);
    }
    for (const enforce::Node* child : node->children) collect_words(child, names, words);
}

}  // namespace

bool is_declared_by_a_mod(const Type& type) { return !type.layers.empty() && type.layers.front().is_in_a_mod(); }

bool has_client_side(const Type& action) {
    for (const Type* type = &action; type != nullptr && is_declared_by_a_mod(*type); type = type->parent) {
        if (std::ranges::any_of(type->layers,
                                [](const enforce::Origin& layer) { return layer.script->has_client_side; }))
            return true;
    }
    return false;
}

bool stands_for(const Type& action, Verb verb) {
    for (const Type* type = &action; type != nullptr; type = type->parent) {
        const auto* const known = std::ranges::find(classes_of_the_game, type->name, &VerbClass::name);
        if (known != classes_of_the_game.end()) return known->verb == verb;
    }
    return is_declared_by_a_mod(action) && is_named_for(action.name, verb);
}

std::vector<Name> components_named_by(const Type& action, enforce::Program& program) {
    const enforce::Names& names = program.names;
    std::vector<Name> words;
    for (const Type* type = &action; type != nullptr && (is_declared_by_a_mod(*type) || !type->name.ends_with("Base"));
         type = type->parent) {
        for (const enforce::Origin& layer : type->layers) {
            for (const enforce::Node* member : layer.node->children) {
                if (member->kind == enforce::Node::Kind::variable) collect_words(member, names, words);
                if (member->kind == enforce::Node::Kind::function && names[member->name].ends_with("Condition"))
                    collect_words(program.body_of({member, layer.script}), names, words);
            }
        }
    }
    return words;
}

}  // namespace stockade::dayz
