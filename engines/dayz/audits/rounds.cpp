// `materials-conserved` and `nothing-leaks`, for rounds of play. A round ends in the state in which it began: the same
// labelled things, with the same contents, health and members. It may then have left more of something only if it has
// left less of something else.
//
// What a player brings is no gain, and nor is what comes of a long wait. A mod may also charge in a currency of its
// own. So a gain counts only when it comes twice, with the mods' statics and the files that they read the same both
// times.
#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/core.h>

#include "core/hash.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

/// Scripts put off deleting and making things for less than this.
constexpr Milliseconds short_wait_max = 1000;
constexpr std::size_t hashed_values_max = 20'000;
constexpr std::size_t hashed_depth_max = 6;

enum class Sort : std::uint8_t { item, other_entity, timer };
/// With the name of the class, or of the function that is called.
using Counts = std::map<std::pair<Sort, Name>, std::int64_t>;

class RoundsAudit final : public Audit {
public:
    using Audit::Audit;

    void after(const PlainAction& action, const StepReport& report) override {
        if (loads(action.verb)) visits_.clear();
        const std::optional<ScriptAction> script = as_script_action(action.custom);
        const bool brings = loads(action.verb) || action.verb == Verb::place || action.verb == Verb::attach ||
                            (script && (script->verb == ScriptVerb::spawn || script->verb == ScriptVerb::attach ||
                                        script->verb == ScriptVerb::call)) ||
                            (action.verb == Verb::wait && action.amount > short_wait_max) ||
                            server_.world.state.players.size() != players_;
        players_ = server_.world.state.players.size();
        spent_tools_ += report.has_spent_a_tool ? 1 : 0;
        own_verbs_ += is_foreign(action.verb) && report.outcome == Outcome::accepted ? 1 : 0;
        enter_change(brings);
        if (report.outcome == Outcome::accepted) compare_with_last_visit();
    }

private:
    struct Visit {
        Counts gained;
        std::size_t own_verbs = 0;
        std::optional<Hash> statics;  ///< if the round that ended here left more
    };

    Counts census() {
        StandIn& world = server_.world;
        Counts counts;
        for (const Entity& each : world.entities_of_the_game()) {
            if (each.is_pending_deletion || each.is_a_tool || each.player_index) continue;
            const bool is_an_item = world.is_a(each.object, "ItemBase");
            counts[{is_an_item ? Sort::item : Sort::other_entity, each.type->name}] +=
                is_an_item ? world.count_of(each) : 1;
        }
        for (const PendingCall& call : world.state.calls) {
            const Function* const function = world.function_of(call);
            if (call.period < 0 || function == nullptr || !function->origin.is_judged()) continue;
            if (function->is_static || is_in_the_state(call.callable.second)) ++counts[{Sort::timer, function->name}];
        }
        for (const Value& timer : world.running_timers()) {
            if (world.get_field(timer, "m_loop").integer() != 0 &&
                is_in_the_state(world.get_field(timer, "m_target").first))
                ++counts[{Sort::timer, world.get_field(timer, "m_function").string()}];
        }
        return counts;
    }

    /// Each loose item may have timers of its own, and there may rightly be ever more of those.
    bool is_in_the_state(std::uint32_t object) const {
        return std::ranges::any_of(
            server_.things(), [&](const auto& each) { return StandIn::value_of(each.second.entity).first == object; });
    }

    void enter_change(bool brings) {
        Counts now = census();
        for (const auto& [what, count] : last_census_) now.try_emplace(what, 0);
        for (const auto& [what, count] : now) {
            const std::int64_t change = count - last_census_[what];
            if (change < 0 || (change > 0 && (!brings || what.first == Sort::timer))) gained_[what] += change;
        }
        last_census_ = std::move(now);
    }

    /// The depth of a hierarchy is bounded.
    Hash hash_of_entity(const Entity& entity) {
        StandIn& world = server_.world;
        Hash hash = hash_of(entity.type->name, entity.slot, world.count_of(entity));
        const auto add = [&](const Value& value) {
            hash = hash_of(hash, value.kind == Kind::object ? 0 : value.first);
        };
        for (const Health each : entity.health) hash = hash_of(hash, each);
        for (const SyncedVariable& variable : entity.synced) add(variable.sent);
        for_each_member_of_a_mod(world.machine, entity.object,
                                 [&](const enforce::Variable&, const Value& value) { add(value); });
        Hash of_children = 0;
        // What a player is given goes into their pockets.
        for (const Entity* each : entity.player_index ? std::vector<Entity*>() : entity.children())
            of_children += hash_of_entity(*each);
        return hash_of(hash, of_children);
    }

    Hash hash_of_graph(const Value& value, std::size_t depth, std::size_t& budget) {
        const Object* const object = server_.world.machine.heap.find(value);
        if (object == nullptr || depth == hashed_depth_max || server_.world.entity_of(value) != nullptr)
            return value.kind == Kind::object ? 0 : value.first;
        Hash hash = 0;
        for (const std::span<const Value> values :
             {std::span<const Value>(object->fields), std::span<const Value>(object->items)}) {
            for (const Value& each : values.first(std::min(values.size(), budget))) {
                budget -= std::min<std::size_t>(budget, 1);
                hash = hash_of(hash, hash_of_graph(each, depth + 1, budget));
            }
        }
        return hash;
    }

    Hash hash_of_statics() {
        StandIn& world = server_.world;
        Hash hash = 0;
        const auto add = [&](const Value& value) {
            std::size_t budget = hashed_values_max;
            hash += hash_of_graph(value, 0, budget);
        };
        const std::span<const Value> statics = world.machine.statics();
        for (std::size_t at = 0; at < statics.size(); ++at) {
            const enforce::Origin& origin = world.program.statics[at]->origin;
            if (origin.is_in_a_mod() && !origin.node->has(enforce::modifier::is_const)) add(statics[at]);
        }
        const auto add_members_of = [&](const Value& owner) {
            for_each_member_of_a_mod(world.machine, owner,
                                     [&](const enforce::Variable&, const Value& value) { add(value); });
        };
        for (const auto& [label, thing] : server_.things()) add_members_of(StandIn::value_of(thing.entity));
        for (const auto& [index, player] : world.state.players) add_members_of(player->object);
        for (const auto& [path, file] : world.state.files) {
            if (world.state.paths_read.contains(path)) hash += hash_bytes(file.text);
        }
        add_members_of(world.state.game_object);
        add_members_of(world.state.mission);
        return hash;
    }

    void compare_with_last_visit() {
        Hash state = hash_of(spent_tools_);
        for (const auto& [label, thing] : server_.things())
            state += thing.entity == nullptr ? 1 : hash_of_entity(*thing.entity);
        for (const auto& [index, player] : server_.world.state.players) state += hash_of_entity(*player);
        const auto [last, is_new] = visits_.try_emplace(state, Visit{gained_, own_verbs_});
        if (is_new || last->second.gained == gained_) return;

        std::optional<Counts::value_type> surplus;
        bool has_paid = false;
        for (const auto& [what, count] : gained_) {
            const std::int64_t change = count - last->second.gained[what];
            has_paid = has_paid || change < 0;
            // The black-box ledger judges what the verbs of building give.
            if (change > 0 && !surplus && (what.first != Sort::item || own_verbs_ > last->second.own_verbs))
                surplus.emplace(what, change);
        }
        const std::optional<Hash> statics = surplus && !has_paid ? std::optional(hash_of_statics()) : std::nullopt;
        if (statics && statics == last->second.statics)
            tell(surplus->first.first, surplus->first.second, surplus->second);
        last->second = {gained_, own_verbs_, statics};
    }

    void tell(Sort sort, Name name, std::int64_t count) {
        const std::string what(server_.world.program.names[name]);
        server_.report({.rule = rule(sort == Sort::item ? "materials-conserved" : "nothing-leaks"),
                        .subject = Subject::symptom(what),
                        .message = fmt::format("each round of these steps ends as it began, and leaves {} more {}{}",
                                               count, sort == Sort::timer ? "repeating call of " : "", what),
                        .fix = sort == Sort::item ? "take or delete what is given in return"
                                                  : "stop or delete the old one before making the next"});
    }

    Counts last_census_;
    Counts gained_;  ///< since the game began
    std::size_t players_ = 0;
    std::size_t spent_tools_ = 0;
    std::size_t own_verbs_ = 0;
    std::unordered_map<Hash, Visit> visits_;  ///< the last, to each state
};

}  // namespace

std::unique_ptr<Audit> rounds_audit(Server& server) { return std::make_unique<RoundsAudit>(server); }

}  // namespace stockade::dayz
