// `materials-conserved`, for kits: one makes one site, and a site that names one gives it back. The game gives it when
// the base is built and mods often do when the site is taken down, so any time in the site's life will do.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

class KitsAudit final : public Audit {
public:
    using Audit::Audit;

    void after(const PlainAction& action, const StepReport& report) override {
        // What was given before a restart is not known after it.
        if (loads(action.verb)) return sites_.clear();
        if (report.structures_made > 1 && report.placed)
            tell(*server_.things().at(*report.placed).type, "deploy",
                 fmt::format("placing one kit makes {} sites", report.structures_made),
                 "make the site in one place only");
        if (report.outcome != Outcome::accepted) return;
        const std::optional<Label> placed = action.verb == Verb::place ? action.label : report.placed;
        if (const auto thing = placed ? server_.things().find(*placed) : server_.things().end();
            thing != server_.things().end())
            sites_[*placed] = {thing->second, kit_of(*thing->second.entity), server_.world.entities.size()};
        if (action.verb == Verb::wait) return judge_those_gone();
        for (auto& [label, site] : sites_) {
            if (site.is_going) continue;
            site.is_going = site.thing.entity->is_pending_deletion || server_.world.deletion_time(*site.thing.entity);
            site.is_taken_down =
                site.is_going && label == action.label && (action.verb == Verb::fold || action.verb == Verb::dismantle);
        }
    }

private:
    struct Site {
        Thing thing;
        Name kit{};
        std::size_t first_later_entity = 0;
        bool is_going = false;
        bool is_taken_down = false;  ///< by a player, and not by a raid
    };

    Name kit_of(const Entity& site) {
        const Value kit = server_.world.send(site.object, "GetConstructionKitType");
        return kit.taint == Taint::none ? kit.string() : ""_w;
    }

    void judge_those_gone() {
        StandIn& world = server_.world;
        std::erase_if(sites_, [&](const auto& each) {
            const Site& site = each.second;
            if (!site.thing.entity->is_gone) return false;
            const EntityClass& kit = world.config.entity_class(site.kit);
            const auto is_such_a_kit = [&](const Entity& made) {
                return made.type->script != nullptr && made.type->script->is_a(*kit.script);
            };
            if (site.is_taken_down && kit.script != nullptr &&
                std::none_of(world.entities.begin() + static_cast<std::ptrdiff_t>(site.first_later_entity),
                             world.entities.end(), is_such_a_kit))
                tell(*site.thing.type, "no kit",
                     fmt::format("it is taken down, and has never given back its {}", world.program.names[site.kit]),
                     "give the kit when the base is built or when the site goes; if there is none, have "
                     "GetConstructionKitType return \"\"");
            return true;
        });
    }

    void tell(const StructureSpec& type, const char* cause, std::string message, const char* fix) {
        server_.report({.rule = rule("materials-conserved"),
                        .subject = {.cause = cause},
                        .where = type.where,
                        .message = std::move(message),
                        .fix = fix},
                       Taint::none, &type);
    }

    std::map<Label, Site> sites_;
};

}  // namespace

std::unique_ptr<Audit> kits_audit(Server& server) { return std::make_unique<KitsAudit>(server); }

}  // namespace stockade::dayz
