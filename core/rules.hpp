// Which rules a world runs under.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stockade {

/// Raised whenever a correction changes what some log does, so that replay can say why an old log differs.
constexpr std::uint32_t rules_revision = 2;

enum class RuleSet : std::uint8_t {
    standard,   ///< the system as documented
    dayz_1_29,  ///< what that build's scripts do instead
};

constexpr std::string_view name_of(RuleSet rules) { return rules == RuleSet::standard ? "standard" : "dayz-1.29"; }

/// In the order of RuleSet.
inline std::vector<std::string> rule_set_names() {
    return {std::string(name_of(RuleSet::standard)), std::string(name_of(RuleSet::dayz_1_29))};
}

constexpr std::optional<RuleSet> rule_set_named(std::string_view name) {
    for (const RuleSet rules : {RuleSet::standard, RuleSet::dayz_1_29}) {
        if (name == name_of(rules)) return rules;
    }
    return std::nullopt;
}

/// Something that the two rule sets see differently.
template <class T>
struct ByRules {
    T standard{};
    T dayz{};

    constexpr const T& operator[](RuleSet rules) const { return rules == RuleSet::standard ? standard : dayz; }
};

/// The switches of a server's `cfgGameplay.json`.
struct Settings {
    bool disable_base_damage = false;
    bool disable_collision_check = false;

    bool operator==(const Settings&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & disable_base_damage & disable_collision_check;
    }
};

}  // namespace stockade
