// Only health is kept. Blood and shock, which structures lack, read as the same and cannot be changed.
#include <span>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {

void bind_damage(StandIn& world) {
    const auto read = [&](const char* name, std::size_t argument, auto answer) {
        bind_entity(world, name, [&world, argument, answer](Entity& entity, Call& call) {
            const std::size_t zone = world.zone_named(entity, call[argument].string());
            return zone < entity.health.size() ? answer(entity, zone, entity.type->zones[zone], call)
                                               : call.machine.guess(call.function);
        });
    };
    using Zone = const DamageZone&;
    read("Object.GetHealth", 0,
         [](Entity& entity, std::size_t zone, Zone, Call&) { return hit_points_of(entity.health[zone]); });
    read("Object.GetMaxHealth", 0,
         [](Entity&, std::size_t, Zone limits, Call&) { return hit_points_of(limits.health); });
    read("Object.GetHealth01", 0, [](Entity& entity, std::size_t zone, Zone limits, Call&) {
        return Value::of(limits.health > 0 ? static_cast<float>(entity.health[zone]) / static_cast<float>(limits.health)
                                           : 1);
    });
    read("Object.GetHealthLevel", 0,
         [](Entity& entity, std::size_t zone, Zone, Call&) { return Value::of(entity.health_level(zone)); });
    read("Object.GetNumberOfHealthLevels", 0,
         [](Entity&, std::size_t, Zone limits, Call&) { return enforce::count_value(limits.levels.size()); });
    read("Object.GetHealthLevelValue", 1, [](Entity&, std::size_t, Zone limits, Call& call) {
        return Value::of(call[0].first < limits.levels.size() ? limits.levels[call[0].first] : 0);
    });

    const auto change = [&](const char* name, Health kept, Health sign) {
        bind_entity(world, name, [&world, kept, sign](Entity& entity, Call& call) {
            const std::size_t zone = world.zone_named(entity, call[0].string());
            const bool is_health = call.text(1).empty() || equals_ignoring_case(call.text(1), "Health");
            if (zone < entity.health.size() && is_health)
                world.set_health(entity, zone, kept * entity.health[zone] + sign * health_from(call[2].real()));
            return Value();
        });
    };
    change("Object.SetHealth", 0, 1);
    change("Object.AddHealth", 1, 1);
    change("Object.DecreaseHealth", 1, -1);
    bind_entity(world, "Object.ProcessDirectDamage", [&](Entity& entity, Call& call) {
        const std::size_t zone = world.zone_named(entity, call[2].string());
        const std::string path = "CfgAmmo " + std::string(call.text(3)) + " DamageApplied Health damage";
        const Health damage = health_from(world.config.at(world.name(path)).number * call[5].real());
        world.hit(entity, zone < entity.health.size() ? zone : 0, damage, world.entity_of(call[1]), call[3].string(),
                  call[0].integer());
        return Value();
    });
    // A result holds the damage, and then the zone that took it.
    const auto damage_in = [](Call& call, std::string_view zone, std::string_view kind) {
        const std::span<const Value> result = call.object().items;
        const bool is_meant = result.size() == 2 && (kind.empty() || equals_ignoring_case(kind, "Health")) &&
                              (zone.empty() || equals_ignoring_case(zone, call.machine.text(result[1])));
        return is_meant ? result[0] : Value::of(0.0F);
    };
    world.machine.bind("TotalDamageResult.GetDamage",
                       [=](Call& call) { return damage_in(call, call.text(0), call.text(1)); });
    world.machine.bind("TotalDamageResult.GetHighestDamage",
                       [=](Call& call) { return damage_in(call, "", call.text(0)); });
    bind_entity(world, "Object.SetFullHealth", [&](Entity& entity, Call&) {
        for (std::size_t zone = 0; zone < entity.health.size(); ++zone)
            world.set_health(entity, zone, entity.type->zones[zone].health);
        return Value();
    });
    bind_entity(world, "Object.HasDamageSystem",
                [](Entity& entity, Call&) { return Value::of(entity.type->zones[0].health > 0); });
    bind_entity(world, "Object.IsDamageDestroyed",
                [](Entity& entity, Call&) { return Value::of(entity.health_level(0) == level_ruined); });
    bind_entity(world, "Object.GetAllowDamage", [](Entity& entity, Call&) { return Value::of(entity.allows_damage); });
    bind_entity(world, "Object.SetAllowDamage", [](Entity& entity, Call& call) {
        entity.allows_damage = call[0].integer() != 0;
        return Value();
    });
    bind_entity(world, "Object.GetDamageZones", [](Entity& entity, Call& call) {
        for (Zone zone : std::span(entity.type->zones).subspan(1))
            append_to(call.machine, call[0], Value::of(zone.name));
        return Value();
    });
}

}  // namespace stockade::dayz
