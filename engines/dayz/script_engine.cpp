// A Server behind the engine interface. Its work is to say whose fault each finding is.
//
// A finding stays an error only if no value that we made up had a hand in it. Where guessed truths are left open,
// the game is played again with their other answers, and must come out the same.
#include "engines/dayz/script_engine.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <set>
#include <utility>

#include "base/assert.hpp"
#include "engines/dayz/failures.hpp"
#include "engines/dayz/server.hpp"
#include "formats/config/resolve.hpp"
#include "properties/state/in_names.hpp"

namespace stockade::dayz {
namespace {

void blame_the_stand_in(Finding& finding, const std::string& reason) {
    finding.qualifiers.push_back({Qualifier::Kind::stand_in, "it may come from " + reason, Severity::note, ""});
}

/// The black-box checks word their fixes for an engine's author. These are for a modder.
constexpr auto fixes_for_modders = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"refusal-changes-nothing", "change nothing in a condition, such as ActionCondition or CanReceiveAttachment"},
    {"action-takes-effect",
     "call super in the overrides that build and remove parts, and give each part an id of its own"},
    {"sync-round-trip", "write it in OnStoreSave, read it in OnStoreLoad, and call super in both"},
    {"clients-converge", "register the variable for syncing, and call SetSynchDirty after each change"},
    {"cascade-complete", "list all that the part rests on in its required_parts[], or bring it down in a script"},
    {"gate-exception", "close and unlock the gate whenever its part goes, and spare it only while a frame stands"},
    {"no-conflict", "list each conflict on both parts, and call super in CanBuildPart"},
    {"materials-conserved", "give back at most what building took, and one kit for each site"},
    {"matches-core", "if the mod means to change the rules, leave out --lockstep"},
});

class ScriptEngine final : public Engine {
public:
    ScriptEngine(std::shared_ptr<ServerPool> servers, WorldSetup world)
        : servers_(std::move(servers)), world_(std::move(world)), server_(servers_->borrow(world_)) {}

    void reset(const Labels& /*labels*/) override {
        if (server_->can_serve(world_)) {
            server_->reset();
        } else {
            server_ = servers_->borrow(world_);
        }
        history_.clear();
        // What failed before play has been told, and a player's constructors would repeat it.
        reported_ = server_->start_up_failures();
        std::erase_if(reported_, [](const Failure& failure) { return !is_in_a_mod(failure); });
        untold_.clear();
        fatal_.reset();
    }

    Reply apply(const Action& action) override {
        throw_if_ended();
        history_.push_back(in_names(action, *world_.content));
        if (action.verb == Verb::place && !server_->can_place(history_.back().name)) {
            throw InputError({}, "neither the game nor a mod that was given has the class " + history_.back().name,
                             "name its mod with --content, and that mod's framework with --with");
        }
        const Outcome outcome = server_->apply(history_.back());
        judge_new_failures();
        // An exception carries one finding, so beside others the fatal one waits for the next call.
        if (untold_.empty()) throw_if_ended();
        return {.outcome = outcome, .findings = std::exchange(untold_, {})};
    }

    std::vector<Finding> late_findings() override { return std::exchange(untold_, {}); }

    const Listing* list(std::optional<ClientIndex> client) override {
        throw_if_ended();
        PlainState state;
        if (client && !server_->observe_as(index_of(*client), state)) return nullptr;
        if (!client) server_->observe(state);
        return &(listing_ = listing_of(state, *world_.content));
    }

    std::optional<std::string> value(Label label, std::string_view name, std::optional<ClientIndex> client) override {
        const auto read = [&](Server& server) {
            return server.value(label, name, client ? std::optional(index_of(*client)) : std::nullopt);
        };
        const std::optional<std::string> word = read(*server_);
        judge_new_failures();
        throw_if_ended();
        return deciding_truth([&](Server& other) { return read(other) == word; }) ? std::nullopt : word;
    }

    void qualify(Finding& finding) override {
        if (finding.subject.kind == Subject::Kind::function || finding.is_gap()) return;
        for (const auto& [id, fix] : fixes_for_modders) {
            if (finding.id() == id) finding.fix = fix;
        }
        const bool is_about_a_gate = finding.id() == "gate-exception";
        if (is_about_a_gate && servers_->has_mods() && stock_game_leaves_the_same_gates(finding.subject.type))
            return blame_the_game(finding);
        const Machine& machine = server_->world.machine;
        const bool is_about_clients = finding.id() == "clients-converge";
        for (const Taint each :
             {machine.taints.control(), is_about_clients ? server_->world.state.client_control_taint : Taint::none}) {
            if (each != Taint::none) return blame_the_stand_in(finding, machine.taints.reason(each));
        }
        if (finding.id() == "matches-core") return;

        PlainState now;
        server_->observe(now);
        if (const auto truth = deciding_truth(finding, [&](Server& other) { return is_in_state(other, now); }))
            return blame_the_stand_in(finding, *truth);
        if (finding.rule->kind != Rule::Kind::own && !servers_->has_mods()) blame_the_game(finding);
    }

private:
    void throw_if_ended() const {
        if (fatal_) throw EngineFailure(*fatal_);
    }

    void judge_new_failures() {
        for (const Failure& failure : std::exchange(server_->world.machine.failures, {})) {
            // One that could not be judged must not hide a certain one at its line.
            const auto covers_it = [&](const Failure& earlier) {
                return are_alike(earlier, failure) && (earlier.taint == Taint::none || failure.taint != Taint::none);
            };
            if (std::ranges::any_of(reported_, covers_it)) continue;
            reported_.push_back(failure);
            const bool ends_the_run =
                failure.cause == Failure::Cause::endless || failure.cause == Failure::Cause::out_of_memory;
            (ends_the_run ? fatal_.emplace() : untold_.emplace_back()) = judge(failure);
            // A real server would hang or die here, so nothing that follows can happen.
            if (ends_the_run) return;
        }
    }

    Finding judge(const Failure& failure) {
        const Machine& machine = server_->world.machine;
        Finding finding = finding_of(failure, machine.program);
        if (const StructureSpec* const type = server_->type_behind(failure)) finding.subject.type = type->name;
        if (servers_->has_mods() && fails_without_mods(failure)) {
            blame_the_game(finding);
            return finding;
        }
        if (failure.taint != Taint::none) {
            blame_the_stand_in(finding, machine.taints.reason(failure.taint));
        } else if (const auto truth = deciding_truth(finding, [&](Server& other) { return recurs(failure, other); })) {
            blame_the_stand_in(finding, *truth);
        } else if (!servers_->has_mods()) {
            blame_the_game(finding);
        }
        return finding;
    }

    /// The note is of use only to one who tests the game itself, or whose scripts have a part in that structure.
    void blame_the_game(Finding& finding) {
        StandIn& world = server_->world;
        bool is_of_use = !servers_->has_mods();
        for (const Type* type = world.config.entity_class(world.name(finding.subject.type)).script;
             type != nullptr && type->name != "BaseBuildingBase"; type = type->parent) {
            is_of_use = is_of_use || std::ranges::any_of(type->layers, [](const enforce::Origin& layer) {
                            return layer.script->author == enforce::Author::judged;
                        });
        }
        finding.qualifiers.push_back({is_of_use ? Qualifier::Kind::stock_game : Qualifier::Kind::unrelated_stock,
                                      "the game does this without mods too", Severity::note, ""});
    }

    /// An open truth whose other answer keeps the same steps from showing something.
    std::optional<std::string> deciding_truth(const std::function<bool(Server&)>& shows_it) const {
        return enforce::deciding_truth(server_->world.machine.taints.open_truths(),
                                       [&](const enforce::Truths& flipped) {
                                           const std::shared_ptr<Server> other = servers_->borrow(world_);
                                           enforce::Taints& taints = other->world.machine.taints;
                                           taints.flipped = flipped;
                                           for (const PlainAction& action : history_) other->apply(action);
                                           return shows_it(*other) ? std::optional(taints.open_truths()) : std::nullopt;
                                       });
    }

    /// Settling a finding once is enough, which spares shrinking most of its work.
    std::optional<std::string> deciding_truth(const Finding& finding, const std::function<bool(Server&)>& shows_it) {
        if (server_->world.machine.taints.open_truths().empty() || confirmed_.contains(finding.identity())) return {};
        std::optional<std::string> truth = deciding_truth(shows_it);
        if (!truth) confirmed_.emplace(finding.identity());
        return truth;
    }

    /// A mod's type is played as the stock one that it descends from, and a step that names a mod's class is left out.
    std::shared_ptr<Server> replay_without_mods() const {
        STOCKADE_ASSERT(servers_->has_mods());
        std::shared_ptr<Server> stock = servers_->stock().borrow(world_);
        const Content& content = *world_.content;
        for (PlainAction action : history_) {
            if (action.verb == Verb::place)
                action.name =
                    config::family_names[index_of(content[content.names().types.find(action.name).value()].family)];
            try {
                stock->apply(action);
            } catch (const InputError&) {
                STOCKADE_ASSERT(action.verb == Verb::custom);
            }
        }
        return stock;
    }

    /// A script of the game's that cannot be run leaves a hole in every check, so it is never put down to the game.
    bool fails_without_mods(const Failure& failure) const {
        return !failure.stack.empty() && !failure.stack.front().is_in_a_mod() &&
               failure.cause != Failure::Cause::not_runnable && recurs(failure, *replay_without_mods());
    }

    /// The game has one known fault of its own: a gate that is destroyed directly stays open or locked.
    bool stock_game_leaves_the_same_gates(const std::string& type) const {
        PlainState now;
        PlainState stock;
        server_->observe(now);
        replay_without_mods()->observe(stock);
        bool has_one = false;
        for (const auto& [label, site] : now.structures) {
            if (site.type->name != type || site.gate() == nullptr) continue;
            if (site.floats(*site.gate())) return false;
            if (!site.has_orphaned_gate()) continue;
            const auto twin = stock.structures.find(label);
            if (twin == stock.structures.end() || !twin->second.has_orphaned_gate() || twin->second.open != site.open)
                return false;
            has_one = true;
        }
        return has_one;
    }

    static bool is_in_state(Server& server, const PlainState& expected) {
        PlainState state;
        server.observe(state);
        return state.structures == expected.structures && state.ground == expected.ground;
    }

    static bool recurs(const Failure& failure, const Server& server) {
        return has_alike(server.world.machine.failures, failure);
    }

    const std::shared_ptr<ServerPool> servers_;
    const WorldSetup world_;
    std::shared_ptr<Server> server_;
    std::vector<PlainAction> history_;
    std::vector<Failure> reported_;
    std::vector<Finding> untold_;   ///< judged, and not yet handed to the checks
    std::optional<Finding> fatal_;  ///< that ended this game
    std::set<Finding::Identity> confirmed_;
    Listing listing_;
};

}  // namespace

std::unique_ptr<Engine> make_script_engine(std::shared_ptr<ServerPool> servers, const WorldSetup& world) {
    return std::make_unique<ScriptEngine>(std::move(servers), world);
}

}  // namespace stockade::dayz
