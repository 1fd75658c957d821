// A Server behind the engine interface. Its work is to say whose fault each finding is.
//
// A finding stays an error only if no value that we made up had a hand in it. Where scripts branched on a guessed
// number or truth, the game is played again with the other guess, and must come out the same.
#include "engines/dayz/script_engine.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "engines/dayz/failures.hpp"
#include "engines/dayz/server.hpp"
#include "formats/config/resolve.hpp"
#include "properties/state/in_names.hpp"

namespace stockade::dayz {
namespace {

void doubt(Finding& finding, const std::string& reason) {
    finding.add_caveat(Caveat::Kind::stand_in, Severity::note,
                       "it may come from " + reason + ", and so is not checked");
    finding.fix.clear();
}

void blame_the_game(Finding& finding) {
    finding.add_caveat(Caveat::Kind::stock_game, Severity::note, "the game does this without mods too");
    finding.fix.clear();
}

bool is_gate_left_behind(const PlainStructure& site) {
    return site.gate() != nullptr && !site.stands(site.gate()->name) &&
           (site.open || site.stack(plain_lock_slot) != nullptr);
}

class ScriptEngine final : public Engine {
public:
    ScriptEngine(std::shared_ptr<ScriptedGame> game, WorldSetup world)
        : game_(std::move(game)), world_(std::move(world)), server_(game_->borrow_server(world_)) {}

    void reset() override {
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

    const PlainState* observe(std::optional<ClientIndex> client) override {
        if (client) return server_->observe_as(index_of(*client), state_) ? &state_ : nullptr;
        server_->observe(state_);
        return &state_;
    }

    void weigh(Finding& finding) override {
        if (!finding.stack.empty() || finding.caveat) return;
        const Machine& machine = server_->world.machine;
        const bool is_about_clients = finding.id == name_of(EngineInvariant::clients_converge);
        for (const Taint each :
             {machine.control_taint, is_about_clients ? server_->world.state.client_control_taint : Taint::none}) {
            if (each != Taint::none) return doubt(finding, machine.taints.reason(each));
        }
        if (finding.id == name_of(EngineInvariant::matches_core)) return;

        PlainState now;
        server_->observe(now);
        if (!outlasts_other_guesses(finding, machine.first_guessed_branch,
                                    [&](Server& other) { return is_in_state(other, now); })) {
            return doubt(finding, machine.taints.reason(machine.first_guessed_branch));
        }
        const auto shows_it = [&](const auto& site) {
            return site.second.type->name == finding.type && is_gate_left_behind(site.second);
        };
        const bool is_the_games_gate =
            finding.id == name_of(EngineInvariant::gate_exception) && std::ranges::any_of(now.structures, shows_it);
        if (is_the_games_gate || !game_->has_mods()) blame_the_game(finding);
    }

private:
    Finding judge(const Failure& failure) {
        const Machine& machine = server_->world.machine;
        Finding finding = finding_of(failure, machine.program);
        if (const StructureSpec* const type = server_->type_behind(failure)) finding.type = type->name;
        if (failure.taint != Taint::none) {
            doubt(finding, machine.taints.reason(failure.taint));
        } else if (!outlasts_other_guesses(finding, failure.first_guessed_branch,
                                           [&](Server& other) { return recurs(failure, other); })) {
            doubt(finding, machine.taints.reason(failure.first_guessed_branch));
        } else if (is_the_stock_games(failure, finding.type)) {
            blame_the_game(finding);
        }
        return finding;
    }

    /// Once is enough for each finding, which spares shrinking half of its work.
    template <class Test>
    bool outlasts_other_guesses(const Finding& finding, Taint first_guessed_branch, Test shows_it) {
        if (first_guessed_branch == Taint::none || borne_out_.contains(finding.identity())) return true;
        const std::shared_ptr<Server> other = game_->borrow_server(world_);
        other->world.machine.guesses_yes = true;
        for (const PlainAction& action : history_) other->apply(action);
        return shows_it(*other) && borne_out_.emplace(finding.identity()).second;
    }

    bool is_the_stock_games(const Failure& failure, const std::string& type) {
        if (!game_->has_mods()) return true;
        if (is_in_a_mod(failure) || std::ranges::count(config::family_names, type) == 0) return false;
        const std::shared_ptr<Server> stock = game_->stock().borrow_server(world_);
        for (const PlainAction& action : history_) stock->apply(action);
        return recurs(failure, *stock);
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
    std::set<std::tuple<std::string, std::string, std::string>, std::less<>> borne_out_;
    PlainState state_;
};

}  // namespace

std::unique_ptr<Engine> make_script_engine(std::shared_ptr<ScriptedGame> game, const WorldSetup& world) {
    return std::make_unique<ScriptEngine>(std::move(game), world);
}

}  // namespace stockade::dayz
