#include "formats/gameplay_settings.hpp"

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

// The game keeps each switch two or three objects deep, and hand-edited files move them about.
constexpr int switch_depth_max = 3;

bool switch_value(const Json& object, const std::string& key, const std::string& file) {
    if (const auto flag = member_as<bool>(object, key)) return *flag;
    const auto text = member_as<std::string>(object, key);
    const auto number = text ? config::evaluate_number(*text) : member_as<double>(object, key);
    if (number == 0.0 || number == 1.0) return number == 1.0;
    throw InputError({file}, fmt::format("{} is neither true nor false", key), fmt::format("write \"{}\": true", key));
}

}  // namespace

void read_gameplay_settings(std::string bytes, const std::string& file, Settings& settings) {
    const Json root = parse_json(decode_text(std::move(bytes), file), file);
    if (!root.is_object()) {
        throw InputError({file}, "this is not a cfgGameplay.json, which is one JSON object", "name the server's file");
    }
    std::vector<const Json*> level = {&root};
    for (int depth = 1; depth <= switch_depth_max; ++depth) {
        for (const Json* object : std::exchange(level, {})) {
            for (const auto& [key, value] : object->get_ref<const Json::object_t&>()) {
                if (equals_ignoring_case(key, "disableBaseDamage"))
                    settings.disable_base_damage = switch_value(*object, key, file);
                if (equals_ignoring_case(key, "disableIsCollidingCheck"))
                    settings.disable_collision_check = switch_value(*object, key, file);
                if (value.is_object()) level.push_back(&value);
            }
        }
    }
}

}  // namespace stockade
