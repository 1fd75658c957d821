#include "formats/mod/addon_order.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "formats/config/name_map.hpp"

namespace stockade {
namespace {

using config::Node;

struct Requirement {
    std::size_t config = 0;
    const Node* written = nullptr;
};
using Requirements = std::vector<std::vector<Requirement>>;  // for each config

std::vector<const Node*> required_by(const config::ConfigFile& file) {
    std::vector<const Node*> names;
    for (const Node* addon : addons_in(file)) {
        for (const Node& member : addon->children) {
            if (!equals_ignoring_case(member.name, "requiredAddons")) continue;
            for (const Node& name : member.children) names.push_back(&name);
        }
    }
    return names;
}

bool is_stock_addon(std::string_view name) { return equals_ignoring_case(name.substr(0, 3), "DZ_"); }

std::vector<std::size_t> requirements_first(const Requirements& requirements, std::vector<Diagnostic>& warnings) {
    enum class State : std::uint8_t { waiting, begun, placed };
    std::vector<State> states(requirements.size());
    std::vector<std::size_t> taken(requirements.size());
    std::vector<std::size_t> order;
    for (std::size_t first = 0; first < requirements.size(); ++first) {
        if (states[first] == State::placed) continue;
        for (std::vector<std::size_t> begun = {first}; !begun.empty();) {
            const std::size_t at = begun.back();
            states[at] = State::begun;
            if (taken[at] == requirements[at].size()) {
                states[at] = State::placed;
                order.push_back(at);
                begun.pop_back();
                continue;
            }
            const Requirement& next = requirements[at][taken[at]++];
            if (states[next.config] == State::waiting) begun.push_back(next.config);
            if (states[next.config] != State::begun) continue;
            warn(warnings, next.written->place,
                 fmt::format("the addon {} requires this one in turn, so neither can load first", next.written->text),
                 "remove one of the two requirements");
        }
    }
    STOCKADE_ASSERT(order.size() == requirements.size());
    return order;
}

}  // namespace

std::vector<const Node*> addons_in(const config::ConfigFile& file) {
    std::vector<const Node*> addons;
    for (const Node& node : file.nodes) {
        if (!equals_ignoring_case(node.name, "CfgPatches")) continue;
        for (const Node& addon : node.children) {
            if (addon.kind == Node::Kind::definition) addons.push_back(&addon);
        }
    }
    return addons;
}

bool loads_before_by_name(const config::ConfigFile& left, const config::ConfigFile& right) {
    const auto key_of = [](const config::ConfigFile& file) {
        const std::vector<const Node*> addons = addons_in(file);
        return std::pair(addons.empty(), addons.empty() ? "" : to_lower(addons.front()->name));
    };
    return key_of(left) < key_of(right);
}

bool AddonOrder::needs(std::size_t config, std::size_t other) const {
    STOCKADE_ASSERT(config < required.size() && other < required.size());
    std::vector<bool> is_needed(required.size());
    for (std::vector<std::size_t> waiting = {config}; !waiting.empty();) {
        const std::size_t next = waiting.back();
        waiting.pop_back();
        for (const std::size_t each : required[next]) {
            if (!is_needed[each]) waiting.push_back(each);
            is_needed[each] = true;
        }
    }
    return is_needed[other];
}

AddonOrder order_addons(std::span<const config::ConfigFile* const> configs, std::vector<Diagnostic>& warnings) {
    config::NameMap<std::size_t> providers;
    for (std::size_t index = 0; index < configs.size(); ++index) {
        for (const Node* addon : addons_in(*configs[index])) providers.emplace(addon->name, index);
    }
    AddonOrder order;
    config::NameSet missing;
    Requirements requirements(configs.size());
    for (std::size_t index = 0; index < configs.size(); ++index) {
        for (const Node* name : required_by(*configs[index])) {
            if (const auto provider = providers.find(name->text); provider != providers.end()) {
                if (provider->second != index) requirements[index].push_back({provider->second, name});
            } else if (!name->text.empty() && !is_stock_addon(name->text) && missing.insert(name->text).second) {
                order.missing.emplace_back(name->text);
            }
        }
    }
    for (const std::vector<Requirement>& some : requirements) {
        std::ranges::transform(some, std::back_inserter(order.required.emplace_back()), &Requirement::config);
    }
    order.positions = requirements_first(requirements, warnings);
    return order;
}

}  // namespace stockade
