#include "formats/gameplay_settings.hpp"

#include <array>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/input_error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "formats/config/numbers.hpp"

namespace stockade {
namespace {

struct GameplaySwitch {
    std::string_view section;  ///< the objects around it, as in the game's class CfgGameplayJson
    std::string_view key;
    bool Settings::* member;
};

constexpr auto gameplay_switches = std::to_array<GameplaySwitch>({
    {"GeneralData", "disableBaseDamage", &Settings::disable_base_damage},
    {"BaseBuildingData.ConstructionData", "disableIsCollidingCheck", &Settings::disable_collision_check},
});

constexpr int switch_depth_max = 3;

bool switch_value(const Json& object, const std::string& key, const std::string& file) {
    if (const auto flag = member_as<bool>(object, key)) return *flag;
    const auto text = member_as<std::string>(object, key);
    const auto number = text ? config::evaluate_number(*text) : member_as<double>(object, key);
    if (number == 0.0 || number == 1.0) return number == 1.0;
    throw InputError({file}, fmt::format("{} is neither true nor false", key), fmt::format("write \"{}\": true", key));
}

void read_switch(const Json& object, const std::string& section, const std::string& key, const std::string& file,
                 Settings& settings, std::vector<Diagnostic>& warnings) {
    for (const GameplaySwitch& each : gameplay_switches) {
        if (!equals_ignoring_case(key, each.key)) continue;
        if (equals_ignoring_case(section, each.section)) {
            settings.*each.member = switch_value(object, key, file);
        } else {
            warnings.push_back({{file},
                                fmt::format("{} has no effect here: the game reads it only in {}", key, each.section),
                                "move it there"});
        }
    }
}

}  // namespace

std::vector<Diagnostic> read_gameplay_settings(std::string bytes, const std::string& file, Settings& settings) {
    const Json root = parse_json(decode_text(std::move(bytes), file), file);
    if (!root.is_object()) {
        throw InputError({file}, "this is not a cfgGameplay.json, which is one JSON object", "name the server's file");
    }
    std::vector<Diagnostic> warnings;
    std::vector<std::pair<std::string, const Json*>> level = {{"", &root}};
    for (int depth = 1; depth <= switch_depth_max; ++depth) {
        for (const auto& [section, object] : std::exchange(level, {})) {
            // Cut short, so that a huge key is not copied for each object under it. No switch has so long a section.
            const std::string prefix = depth == 1 ? "" : section.substr(0, 64) + '.';
            for (const auto& [key, value] : object->get_ref<const Json::object_t&>()) {
                read_switch(*object, section, key, file, settings, warnings);
                if (value.is_object()) level.emplace_back(prefix + key, &value);
            }
        }
    }
    return warnings;
}

}  // namespace stockade
