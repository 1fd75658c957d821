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

/// How the name of a method that does a verb's work begins.
constexpr auto methods_of_verbs = std::to_array<VerbClass>({
    {"Fold", Verb::fold},
    {"BuildPart", Verb::build},
    {"DismantlePart", Verb::dismantle},
    {"DestroyPart", Verb::destroy},
    {"Repair", Verb::repair},
    {"Open", Verb::open},
    {"Close", Verb::close},
});

void collect_verbs(const enforce::Node* declaration, const enforce::Names& names, std::bitset<verb_count>& verbs) {
    for_each_node(declaration, [&](const enforce::Node& node) {
        if (node.kind != enforce::Node::Kind::call || node.children[0]->kind != enforce::Node::Kind::member) return;
        for (const auto& [start, verb] : methods_of_verbs) {
            if (names[node.children[0]->name].starts_with(start)) verbs.set(index_of(verb));
        }
    });
}

std::bitset<verb_count> verbs_of(const Type& action, const enforce::Names& names) {
    std::bitset<verb_count> verbs;
    for (const Type* type = &action; type != nullptr; type = type->parent) {
        const auto* const known = std::ranges::find(classes_of_the_game, type->name, &VerbClass::name);
        if (known != classes_of_the_game.end()) return std::bitset<verb_count>().set(index_of(known->verb));
        if (!is_declared_by_a_mod(*type)) continue;
        verbs.set(index_of(Verb::use));
        for (const enforce::Origin& layer : type->layers) collect_verbs(layer.node, names, verbs);
    }
    return verbs;
}

void collect_words(const enforce::Node* code, const enforce::Names& names, std::vector<Name>& words) {
    for_each_node(code, [&](const enforce::Node& node) {
        if (node.kind != enforce::Node::Kind::string || words.size() == components_max) return;
        const std::string_view text = names[node.name];
        const bool could_be_a_selection = !text.empty() && text.find_first_of("# ") == std::string_view::npos;
        if (could_be_a_selection && std::ranges::count(words, node.name) == 0) words.push_back(node.name);
    });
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

}  // namespace

const ActionClasses::Facts& ActionClasses::facts_of(const Type& action) {
    const auto [known, is_new] = facts_.try_emplace(&action);
    if (is_new) known->second = {verbs_of(action, program_.names), components_named_by(action, program_)};
    return known->second;
}

bool ActionClasses::needs_a_choice(const Type& action) {
    constexpr std::array verbs_with_a_choice = {Verb::build,  Verb::dismantle, Verb::destroy,
                                                Verb::repair, Verb::mount,     Verb::unmount};
    return std::ranges::any_of(verbs_with_a_choice, [&](Verb verb) { return stands_for(action, verb); });
}

}  // namespace stockade::dayz
