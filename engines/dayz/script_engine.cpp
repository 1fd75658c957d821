// A Server behind the engine interface. Its work is to say whose fault each finding is.
//
// A finding stays an error only if no value that we made up had a hand in it. Where scripts branched on a guessed
// number or truth, the game is played again with the other guess, and must come out the same.
#include "engines/dayz/script_engine.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>
#include <utility>

#include "engines/dayz/failures.hpp"
#include "engines/dayz/server.hpp"
#include "formats/config/resolve.hpp"
#include "properties/state/in_names.hpp"

namespace stockade::dayz {
namespace {

void blame_the_stand_in(Finding& finding, const std::string& reason) {
    finding.qualifiers.push_back({Qualifier::Kind::stand_in, "it may come from " + reason, Severity::note, ""});
}

void blame_the_game(Finding& finding, Qualifier::Kind kind = Qualifier::Kind::stock_game) {
    finding.qualifiers.push_back({kind, "the game does this without mods too", Severity::note, ""});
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
    ScriptEngine(std::shared_ptr<ScriptedGame> game, WorldSetup world)
        : game_(std::move(game)), world_(std::move(world)), server_(game_->borrow_server(world_)) {}

    void reset(const Labels& /*labels*/) override {
        if (server_->can_serve(world_)) {
            server_->reset();
        } else {
            server_ = game_->borrow_server(world_);
        }
        history_.clear();
        reported_.clear();
    }

    Reply apply(const Action& action) override {
        history_.push_back(in_names(action, *world_.content));
        if (action.verb == Verb::place && !server_->can_place(history_.back().name)) {
            throw InputError({}, "neither the game nor a mod that was given has the class " + history_.back().name,
                             "name its mod with --content, and that mod's framework with --with");
        }
        Reply reply{server_->apply(history_.back())};
        for (const Failure& failure : std::exchange(server_->world.machine.failures, {})) {
            const auto is_the_same = [&](const Failure& earlier) { return are_alike(earlier, failure); };
            if (std::ranges::any_of(reported_, is_the_same)) continue;
            reported_.push_back(failure);
            Finding finding = judge(failure);
            const bool ends_the_run =
                failure.cause == Failure::Cause::endless || failure.cause == Failure::Cause::out_of_memory;
            if (ends_the_run) throw EngineFailure(std::move(finding));
            reply.findings.push_back(std::move(finding));
        }
        return reply;
    }

    const Listing* list(std::optional<ClientIndex> client) override {
        PlainState state;
        if (client && !server_->observe_as(index_of(*client), state)) return nullptr;
        if (!client) server_->observe(state);
        return &(listing_ = listing_of(state, *world_.content));
    }

    std::string value(Label label, std::string_view name, std::optional<ClientIndex> client) override {
        const std::optional<std::string> text =
            server_->value(label, name, client ? std::optional(index_of(*client)) : std::nullopt);
        return text ? as_word(*text) : "";
    }

    void qualify(Finding& finding) override {
        if (finding.subject.kind == Subject::Kind::function || finding.is_gap()) return;
        for (const auto& [id, fix] : fixes_for_modders) {
            if (finding.id() == id) finding.fix = fix;
        }
        const Machine& machine = server_->world.machine;
        const bool is_about_clients = finding.id() == "clients-converge";
        for (const Taint each :
             {machine.control_taint, is_about_clients ? server_->world.state.client_control_taint : Taint::none}) {
            if (each != Taint::none) return blame_the_stand_in(finding, machine.taints.reason(each));
        }
        if (finding.id() == "matches-core") return;

        PlainState now;
        server_->observe(now);
        if (!reproduces_with_flipped_guesses(finding, machine.first_guessed_branch,
                                             [&](Server& other) { return is_in_state(other, now); })) {
            return blame_the_stand_in(finding, machine.taints.reason(machine.first_guessed_branch));
        }
        if (finding.rule->kind == Rule::Kind::own) return;
        if (!game_->has_mods()) return blame_the_game(finding);
        if (finding.id() != "gate-exception" || !stock_game_leaves_the_same_gates(finding.subject.type, now)) return;
        const bool is_touched = game_->changes_class(finding.subject.type) || !is_a_stock_type(finding.subject.type);
        blame_the_game(finding, is_touched ? Qualifier::Kind::stock_game : Qualifier::Kind::unrelated_stock);
    }

private:
    Finding judge(const Failure& failure) {
        const Machine& machine = server_->world.machine;
        Finding finding = finding_of(failure, machine.program);
        if (const StructureSpec* const type = server_->type_behind(failure)) finding.subject.type = type->name;
        if (failure.taint != Taint::none) {
            blame_the_stand_in(finding, machine.taints.reason(failure.taint));
        } else if (!reproduces_with_flipped_guesses(finding, failure.first_guessed_branch,
                                                    [&](Server& other) { return recurs(failure, other); })) {
            blame_the_stand_in(finding, machine.taints.reason(failure.first_guessed_branch));
        } else if (is_the_stock_games(failure, finding.subject.type)) {
            blame_the_game(finding);
        }
        return finding;
    }

    /// Once is enough for each finding, which spares shrinking half of its work.
    template <class Test>
    bool reproduces_with_flipped_guesses(const Finding& finding, Taint first_guessed_branch, Test shows_it) {
        if (first_guessed_branch == Taint::none || confirmed_.contains(finding.identity())) return true;
        const std::shared_ptr<Server> other = game_->borrow_server(world_);
        other->world.machine.guesses_yes = true;
        for (const PlainAction& action : history_) other->apply(action);
        return shows_it(*other) && confirmed_.emplace(finding.identity()).second;
    }

    static bool is_a_stock_type(const std::string& type) { return std::ranges::count(config::family_names, type) > 0; }

    /// A mod's type is played as the stock one that it descends from.
    std::shared_ptr<Server> replay_without_mods() const {
        std::shared_ptr<Server> stock = game_->stock().borrow_server(world_);
        const Content& content = *world_.content;
        for (PlainAction action : history_) {
            if (action.verb == Verb::place)
                action.name =
                    config::family_names[index_of(content[content.names().types.find(action.name).value()].family)];
            stock->apply(action);
        }
        return stock;
    }

    bool is_the_stock_games(const Failure& failure, const std::string& type) const {
        if (!game_->has_mods()) return true;
        return !is_in_a_mod(failure) && is_a_stock_type(type) && recurs(failure, *replay_without_mods());
    }

    /// The game has one known fault of its own: a gate that is destroyed directly stays open or locked.
    bool stock_game_leaves_the_same_gates(const std::string& type, const PlainState& now) const {
        PlainState stock;
        replay_without_mods()->observe(stock);
        bool has_one = false;
        for (const auto& [label, site] : now.structures) {
            if (site.type->name != type || !site.has_orphaned_gate()) continue;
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
        return std::ranges::any_of(server.world.machine.failures,
                                   [&](const Failure& other) { return are_alike(failure, other); });
    }

    const std::shared_ptr<ScriptedGame> game_;
    const WorldSetup world_;
    std::shared_ptr<Server> server_;
    std::vector<PlainAction> history_;
    std::vector<Failure> reported_;
    std::set<Finding::Identity> confirmed_;
    Listing listing_;
};

}  // namespace

std::unique_ptr<Engine> make_script_engine(std::shared_ptr<ScriptedGame> game, const WorldSetup& world) {
    return std::make_unique<ScriptEngine>(std::move(game), world);
}

}  // namespace stockade::dayz
