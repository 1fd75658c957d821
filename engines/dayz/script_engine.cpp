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
#include "engines/dayz/own_moves.hpp"
#include "engines/dayz/script_setup.hpp"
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
        if (!has_updated_ && server_->can_serve(world_)) {
            server_->reset();
        } else {
            server_ = servers_->borrow(world_);
        }
        has_updated_ = false;
        history_.clear();
        refused_.clear();
        // What failed before play has been told, and a later player's constructors would repeat it.
        reported_ = server_->start_up_faults();
        std::erase_if(reported_, [](const Fault& fault) { return !fault.involves_a_mod; });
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
        const Server* const before = server_.get();
        const StepReport report = play(server_, history_.back(), work_);
        has_updated_ = has_updated_ || server_.get() != before;
        judge_new_faults();
        if (report.outcome == Outcome::refused && !report.has_picked_up) refused_.insert(history_.size() - 1);
        // An exception carries one finding, so beside others the fatal one waits for the next call.
        if (untold_.empty()) throw_if_ended();
        return {report.outcome, report.reason, std::exchange(untold_, {}), placement_in(report), report.has_picked_up};
    }

    bool knows_item(std::string_view name) override { return server_->can_place(name); }

    std::vector<Action> own_move(const OwnMoveRequest& request) override {
        return dayz::own_move(request, servers_->repertoire(world_), *server_, *world_.content);
    }

    std::vector<Signal> take_signals() override { return server_->take_signals(); }

    void count_work_in(Work* work) override { work_ = work; }

    std::vector<Finding> late_findings() override { return std::exchange(untold_, {}); }

    const Listing* list(std::optional<ClientIndex> client) override {
        throw_if_ended();
        PlainState state;
        std::vector<Label> items;
        if (client && !server_->observe_as(index_of(*client), state, &items)) return nullptr;
        if (!client) server_->observe(state, &items);
        listing_ = listing_of(state, *world_.content);
        listing_.things.insert(listing_.things.end(), items.begin(), items.end());
        std::ranges::sort(listing_.things);
        return &listing_;
    }

    std::optional<std::string> value(Label label, std::string_view name, std::optional<ClientIndex> client) override {
        const auto read = [&](Server& server) {
            return server.value(label, name, client ? std::optional(index_of(*client)) : std::nullopt);
        };
        const std::optional<std::string> word = read(*server_);
        judge_new_faults();
        throw_if_ended();
        return deciding_truth([&](Server& other) { return read(other) == word; }) ? std::nullopt : word;
    }

    void qualify(Finding& finding) override {
        const auto is_it = [&](const Fault& judged) { return judged.finding.has_identity_of(finding); };
        if (finding.is_gap() || std::ranges::any_of(reported_, is_it)) return;
        for (const auto& [id, fix] : fixes_for_modders) {
            if (finding.id() == id) finding.fix = fix;
        }
        const bool is_about_a_gate = finding.id() == "gate-exception";
        if (is_about_a_gate && servers_->has_mods() && stock_game_leaves_the_same_gates(finding.subject.type))
            return blame_the_game(finding);
        if (const std::string guess = server_->guess(finding.id() == "clients-converge"); !guess.empty())
            return blame_the_stand_in(finding, guess);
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

    /// An `update` leaves `server` as one of the new version's.
    StepReport play(std::shared_ptr<Server>& server, const PlainAction& action, Work* work = nullptr) const {
        const std::optional<ScriptAction> script = as_script_action(action.custom);
        if (!script || script->verb != ScriptVerb::update) return server->apply(action, work);
        ServerPool& updated = servers_->updated(script->operands[0].text);
        std::shared_ptr<Server> next = updated.borrow(world_);
        next->take_over(*server);
        for (Finding& each : findings_of(updated.compile_report())) {
            if (each.id() == "compile-error") next->faults.push_back({.finding = std::move(each)});
        }
        server = std::move(next);
        return {};
    }

    std::optional<Action> placement_in(const StepReport& report) const {
        const auto thing = report.placed ? server_->things().find(*report.placed) : server_->things().end();
        if (thing == server_->things().end()) return std::nullopt;
        return Action{.verb = Verb::place,
                      .label = thing->first,
                      .type = world_.content->names().types.find(thing->second.type->name).value()};
    }

    void judge_new_faults() {
        for (const Fault& fault : std::exchange(server_->faults, {})) {
            // One that could not be judged must not hide a certain one at its line.
            const auto covers_it = [&](const Fault& earlier) {
                return earlier.is_like(fault) && (earlier.guess.empty() || !fault.guess.empty());
            };
            if (std::ranges::any_of(reported_, covers_it)) continue;
            reported_.push_back(fault);
            (fault.ends_the_game ? fatal_.emplace() : untold_.emplace_back()) = judge(fault);
            if (fault.ends_the_game) return;
        }
    }

    Finding judge(const Fault& fault) {
        Finding finding = fault.finding;
        if (servers_->has_mods() && comes_without_mods(fault)) {
            blame_the_game(finding);
            return finding;
        }
        if (!fault.guess.empty()) {
            blame_the_stand_in(finding, fault.guess);
        } else if (const auto truth =
                       deciding_truth(finding, [&](Server& other) { return has_alike(other.faults, fault); })) {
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
            is_of_use = is_of_use || has_a_judged_layer(*type);
        }
        finding.qualifiers.push_back({is_of_use ? Qualifier::Kind::stock_game : Qualifier::Kind::unrelated_stock,
                                      "the game does this without mods too", Severity::note, ""});
    }

    /// An open truth whose other answer keeps the same steps from showing something. A second server and its clients
    /// would take a quarter more memory, so this one plays the other games, and then its own again.
    std::optional<std::string> deciding_truth(const std::function<bool(Server&)>& shows_it) {
        const enforce::Truths open = server_->open_truths();
        if (open.empty()) return std::nullopt;
        std::optional<std::string> truth = enforce::deciding_truth(open, [&](const enforce::Truths& flipped) {
            play_again(flipped);
            return shows_it(*server_) ? std::optional(server_->open_truths()) : std::nullopt;
        });
        play_again({});
        server_->faults.clear();
        server_->mark_coverage(true);
        return truth;
    }

    void play_again(const enforce::Truths& flipped) {
        server_.reset();
        server_ = servers_->borrow(world_);
        server_->world.machine.taints.flipped = flipped;
        server_->mark_coverage(false);
        for (const PlainAction& action : history_) play(server_, action);
    }

    /// Settling a finding once is enough, which spares shrinking most of its work.
    std::optional<std::string> deciding_truth(const Finding& finding, const std::function<bool(Server&)>& shows_it) {
        if (server_->open_truths().empty() || confirmed_.contains(finding.identity())) return {};
        std::optional<std::string> truth = deciding_truth(shows_it);
        if (!truth) confirmed_.emplace(finding.identity());
        return truth;
    }

    /// The nearest ancestor of a class that the stock game has.
    std::string stock_class_for(const std::string& name, Server& stock) const {
        const config::Entry* entry = server_->world.config.entity_class(server_->world.name(name)).entry;
        while (entry != nullptr && !stock.can_place(entry->name())) entry = entry->parent();
        return entry == nullptr ? name : std::string(entry->name());
    }

    /// Empty, for the slot's usual item, where the stock class does not go into that slot.
    std::string stock_item_for(const std::string& name, const std::string& slot, Server& stock) const {
        const std::string ancestor = stock_class_for(name, stock);
        StandIn& world = stock.world;
        const EntityClass& item = world.config.entity_class(world.name(ancestor));
        return item.goes_into(world.config.slot_named(world.name(slot))) ? ancestor : std::string();
    }

    /// A mod's class is played as the stock one that it descends from, and a step that names anything else of a mod's
    /// is left out, as is one that was refused.
    std::shared_ptr<Server> replay_without_mods() const {
        STOCKADE_ASSERT(servers_->has_mods());
        std::shared_ptr<Server> stock = servers_->stock().borrow(world_);
        const Content& content = *world_.content;
        for (std::size_t step = 0; step < history_.size(); ++step) {
            if (refused_.contains(step)) continue;
            PlainAction action = history_[step];
            if (action.verb == Verb::place)
                action.name =
                    config::family_names[index_of(content[content.names().types.find(action.name).value()].family)];
            if (std::optional<ScriptAction> script = as_script_action(action.custom)) {
                if (script->verb == ScriptVerb::spawn)
                    script->operands[1].text = stock_class_for(script->operands[1].text, *stock);
                if (script->verb == ScriptVerb::attach)
                    script->option = stock_item_for(script->option, script->operands[1].text, *stock);
                action.custom = script->to_action().custom;
                if (script->verb == ScriptVerb::update) action = {.verb = Verb::restart};
            }
            try {
                stock->apply(action);
            } catch (const InputError&) {
                STOCKADE_ASSERT(action.verb == Verb::custom);
            }
        }
        return stock;
    }

    bool comes_without_mods(const Fault& fault) {
        if (!fault.may_be_the_games) return false;
        // One that is no error anyway need not be played again each time that it comes.
        if (!fault.guess.empty() && has_alike(of_the_stock_game_, fault)) return true;
        const bool does = has_alike(replay_without_mods()->faults, fault);
        if (does && !fault.guess.empty()) of_the_stock_game_.push_back(fault);
        return does;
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

    const std::shared_ptr<ServerPool> servers_;
    const WorldSetup world_;
    std::shared_ptr<Server> server_;
    std::vector<PlainAction> history_;
    std::set<std::size_t> refused_;  ///< positions in it
    bool has_updated_ = false;
    std::vector<Fault> reported_;
    std::vector<Fault> of_the_stock_game_;
    std::vector<Finding> untold_;   ///< judged, and not yet handed to the checks
    std::optional<Finding> fatal_;  ///< that ended this game
    std::set<Finding::Identity> confirmed_;
    Listing listing_;
    Work* work_ = nullptr;
};

}  // namespace

std::unique_ptr<Engine> make_script_engine(std::shared_ptr<ServerPool> servers, const WorldSetup& world) {
    return std::make_unique<ScriptEngine>(std::move(servers), world);
}

}  // namespace stockade::dayz
