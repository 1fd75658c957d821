#include "formats/gameplay_settings.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "formats/config/numbers.hpp"

namespace stockade {
namespace {

// The game keeps each switch two or three objects deep, and hand-edited files move them about.
constexpr int switch_depth_max = 3;

bool switch_value(const Json::Member& member, const std::string& file) {
    const auto& [key, value] = member;
    if (const auto flag = value.boolean()) return *flag;
    const auto number = value.text() ? config::evaluate_number(*value.text()) : value.number();
    if (number == 0.0 || number == 1.0) return number == 1.0;
    throw InputError({file}, fmt::format("{} is neither true nor false", key), fmt::format("write \"{}\": true", key));
}

}  // namespace

void read_gameplay_settings(std::string bytes, const std::string& file, Settings& settings) {
    const Json root = Json::parse(decode_text(std::move(bytes)), file);
    if (!root.is_object()) {
        throw InputError({file}, "this is not a cfgGameplay.json, which is one JSON object", "name the server's file");
    }
    std::vector<Json::Member> level = root.members();
    for (int depth = 1; depth <= switch_depth_max; ++depth) {
        std::vector<Json::Member> below;
        for (const Json::Member& member : level) {
            if (equals_ignoring_case(member.first, "disableBaseDamage")) {
                settings.disable_base_damage = switch_value(member, file);
            } else if (equals_ignoring_case(member.first, "disableIsCollidingCheck")) {
                settings.disable_collision_check = switch_value(member, file);
            }
            for (Json::Member& inner : member.second.members()) below.push_back(std::move(inner));
        }
        level = std::move(below);
    }
}

}  // namespace stockade
