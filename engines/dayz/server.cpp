// Steps and time.
#include "engines/dayz/server.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/portable_path.hpp"
#include "engines/dayz/script_coverage.hpp"
#include "engines/dayz/script_setup.hpp"
#include "engines/dayz/work_counter.hpp"

namespace stockade::dayz {
namespace {

/// A player's constructor takes as long as many steps, so these are part of the started game.
constexpr std::size_t players_made_at_start = 2;

bool takes_the_hands(const PlainAction& action) {
    const std::optional<ScriptAction> script = as_script_action(action.custom);
    if (!script) return acts_on_structure(action.verb) || is_foreign(action.verb);
    return script->form().has_a_player && script->verb != ScriptVerb::click && script->verb != ScriptVerb::type;
}

}  // namespace

Server::Server(std::shared_ptr<const enforce::Game> game, WorldSetup setup)
    : world(std::move(game)), setup_(std::move(setup)), action_classes_(world.program) {
    prepare(world);
    world.start([&](StandIn&) {
        for (std::size_t index = 0; index < players_made_at_start; ++index) world.player(index);
        // The game lists a class's actions when it is first asked, which takes longer than a whole run.
        for (const ToolSpec& spec : setup_.content->spec().tools) {
            world.machine.reset_step_budget();
            Entity* const tool = world.spawn(world.name(spec.name));
            if (tool != nullptr) offers_of(world, *tool);
            if (tool != nullptr) world.mark_for_deletion(*tool);
        }
    });
    collect_failures(world);
    start_up_faults_ = std::exchange(faults, {});
}

Server::~Server() = default;

void Server::prepare(StandIn& machine) const {
    bind_measures(machine);
    const auto answer = [&](const char* getter, bool value) {
        if (value) machine.machine.bind(getter, [](Call&) { return Value::of(true); });
    };
    answer("CfgGameplayHandler.GetDisableBaseDamage", setup_.settings.disable_base_damage);
    answer("CfgGameplayHandler.GetDisableIsCollidingCheck", setup_.settings.disable_collision_check);
}

bool Server::can_serve(const WorldSetup& setup) const {
    const auto has_room = [](const StandIn& each) {
        return each.program.names.bytes() < enforce::all_strings_bytes_max / 2;
    };
    return setup.content == setup_.content && setup.settings == setup_.settings && has_room(world) &&
           std::ranges::all_of(clients_, [&](const auto& client) { return has_room(client->world); });
}

void Server::add_coverage(Coverage& coverage) const {
    add_what_has_run(coverage, world.program);
    for (const auto& client : clients_) add_what_has_run(coverage, client->world.program);
    coverage.add(attempts_);
}

void Server::reset() {
    world.reset();
    world.machine.failures.clear();
    world.machine.marks_coverage = true;
    world.machine.taints.start_game(world.taint_at_start());
    faults.clear();
    things_.clear();
    types_of_objects_.clear();
    current_type_ = nullptr;
    actors_.clear();
    connections_.clear();
    audits_ = new_audits(*this);
    has_failed_ = false;
    places_taken_ = 0;
    carried_over_.clear();
    clock_offset_ = -world.state.now;
    save_ = {.persistent_ids = world.state.persistent_ids};
}

void Server::mark_coverage(bool marks) {
    world.machine.marks_coverage = marks;
    for (const auto& client : clients_) client->world.machine.marks_coverage = marks;
}

Actor& Server::actor(std::size_t player) {
    const auto [known, is_new] = actors_.try_emplace(player, world, world.player(player));
    if (is_new && !known->second.player().has_joined) tell_of_joining(known->second.player());
    return known->second;
}

std::vector<StandIn*> Server::running_machines() {
    std::vector<StandIn*> machines = {&world};
    for (const auto& [player, connection] : connections_) machines.push_back(&connection.client->world);
    return machines;
}

const StepReport& Server::apply(const PlainAction& action, Work* work) {
    report_ = {};
    world.state.refusal = {};
    world.state.conditions_met = 0;
    world.machine.reset_step_budget();
    for (const auto& [player, connection] : connections_) {
        connection.client->world.machine.reset_step_budget();
        connection.client->world.state.refusal = {};
    }
    try {
        if (const auto own = connections_.find(action.player); own != connections_.end() && takes_the_hands(action))
            leave_menus(own->second.client->world);
        for (const auto& audit : audits_) audit->before(action);
        // The audits run scripts too, which no real server would.
        std::optional<WorkCounter> counter;
        if (work != nullptr) counter.emplace(running_machines(), *work);
        report_.outcome = dispatch(action);
        if (const Coverage::Refusal refusal =
                report_.outcome == Outcome::refused ? last_refusal() : Coverage::Refusal();
            !refusal.function.empty()) {
            report_.reason =
                fmt::format("{} says no, at {}:{}", refusal.function, with_portable_paths(refusal.file), refusal.line);
        }
        for (auto& [player, each] : actors_) each.put_tool_away();
        end_frame(0);
        counter.reset();
        for (const auto& audit : audits_) audit->after(action, report_);
    } catch (const OutOfMemory&) {
        world.machine.give_up_for_memory();
        report_.outcome = Outcome::refused;
    }
    collect_failures(world);
    for (const auto& [player, connection] : connections_) collect_failures(connection.client->world);
    return report_;
}

Outcome Server::dispatch(const PlainAction& action) {
    switch (action.verb) {
        case Verb::place: return accepted_if(place(action));
        case Verb::stand: actor(action.player).pose = action.pose; break;
        case Verb::hold: actor(action.player).hold(world.name(action.tool), action.health); break;
        case Verb::cancel:
            if (!actor(action.player).work) return Outcome::refused;
            actor(action.player).end(false);
            break;
        case Verb::custom: {
            const std::optional<ScriptAction> script = as_script_action(action.custom);
            return script ? play(*script, action) : perform_named_action(action);
        }
        case Verb::wait: wait(action.amount); break;
        case Verb::save: save(); break;
        case Verb::restart:
            save();
            world.send(world.state.mission, "OnMissionFinish");
            [[fallthrough]];
        case Verb::crash: load(); break;
        case Verb::connect: return connect(action.client);
        case Verb::disconnect: {
            const auto known = connections_.find(action.client);
            if (known == connections_.end() || !known->second.is_asked_for) return Outcome::refused;
            disconnect(action.client);
            break;
        }
        default: {
            if (!plays(action.verb)) return Outcome::skipped;
            const auto thing = things_.find(action.label);
            return accepted_if(thing != things_.end() && act_on(thing->second, action));
        }
    }
    return Outcome::accepted;
}

void Server::end_frame(std::int64_t milliseconds) {
    world.advance(milliseconds);
    exchange(milliseconds);
    std::erase_if(things_,
                  [](const auto& each) { return each.second.entity != nullptr && each.second.entity->is_gone; });
}

void Server::wait(std::int64_t milliseconds) {
    STOCKADE_ASSERT(milliseconds >= 0);
    const std::int64_t end = world.state.now + milliseconds;
    const auto end_of_work = [](const auto& each) { return each.second.work ? each.second.work_ends_at : never; };
    for (std::size_t round = 0; round < actors_.size(); ++round) {
        const auto first = std::ranges::min_element(actors_, {}, end_of_work);
        if (end_of_work(*first) > end) break;
        end_frame(end_of_work(*first) - world.state.now);
        finish(first->second);
        end_frame(0);
    }
    end_frame(end - world.state.now);
}

// After a mod's own failure the next step is judged afresh, so that one which comes at every build hides no other. A
// failure in the game's own scripts may be the stand-in's doing, and anything may follow from it.
void Server::collect_failures(StandIn& machine) {
    enforce::Taints& taints = machine.machine.taints;
    const bool is_a_client = &machine != &world;
    const Taint aftermath = std::exchange(taints.aftermath, Taint::none);
    for (const Failure& failure : std::exchange(machine.machine.failures, {})) {
        // What is done with a menu is code that play does not reach.
        if (taints.reason(failure.taint) == undrawn_menu) continue;
        Fault& fault = faults.emplace_back(fault_of(failure, machine.machine, is_a_client));
        if (const StructureSpec* const type = type_behind(failure, machine)) fault.finding.subject.type = type->name;
        if (is_a_client && fault.guess.empty() && world.machine.taints.control() != Taint::none)
            fault.guess = world.machine.taints.reason(world.machine.taints.control());
        if (!fault.involves_a_mod) taints.escape(aftermath);
        // The game's scripts are bound to stumble over what an error has just left undone.
        if (fault.may_be_the_games && failure.taint == aftermath && aftermath != Taint::none) faults.pop_back();
    }
    if (taints.reason(taints.control()) == undrawn_menu) taints.forget_control();
    has_failed_ = has_failed_ || aftermath != Taint::none;
}

const StructureSpec* Server::type_behind(const Failure& failure, StandIn& machine) {
    for (const Frame& frame : failure.stack) {
        const Entity* entity = machine.entity_of(Value::of(frame.self));
        if (entity != nullptr && machine.is_a_client()) entity = world.networked_entity(entity->network_id);
        const auto type = types_of_objects_.find(machine.is_a_client() ? StandIn::value_of(entity).first
                                                                       : static_cast<std::uint32_t>(frame.self));
        if (type != types_of_objects_.end()) return type->second;
        // An item's own failure is the same whatever the step was about.
        if (entity != nullptr && entity->parent == nullptr && !entity->player_index && !entity->is_a_tool)
            return nullptr;
    }
    return machine.is_a_client() ? nullptr : current_type_;
}

std::string Server::guess(bool counts_clients) {
    const auto reason_on = [](const StandIn& machine) {
        const enforce::Taints& taints = machine.machine.taints;
        return taints.reason(taints.control() != Taint::none ? taints.control() : taints.aftermath);
    };
    std::string reason = reason_on(world);
    for (const auto& [player, connection] : connections_) {
        if (counts_clients && reason.empty()) reason = reason_on(connection.client->world);
    }
    return reason.empty() && has_failed_ ? "what the game does after a script error" : reason;
}

enforce::Truths Server::open_truths() const {
    enforce::Truths truths = world.machine.taints.open_truths();
    for (const auto& [player, connection] : connections_) {
        const enforce::Truths& more = connection.client->world.machine.taints.open_truths();
        truths.insert(more.begin(), more.end());
    }
    return truths;
}

std::vector<Signal> Server::take_signals() {
    std::vector<Signal> signals;
    const bool is_doubtful = world.machine.taints.control() != Taint::none;
    add_signals(signals, world, is_doubtful);
    for (const auto& [player, connection] : connections_) {
        StandIn& far = connection.client->world;
        add_signals(signals, far, is_doubtful || far.machine.taints.control() != Taint::none);
    }
    return signals;
}

void Server::report(Finding finding, Taint taint, const StructureSpec* type) {
    if (type != nullptr) finding.subject.type = type->name;
    faults.push_back({.finding = std::move(finding),
                      .guess = taint != Taint::none ? world.machine.taints.reason(taint) : guess(false),
                      .may_be_the_games = true});
}

Coverage::Refusal Server::last_refusal() {
    Coverage::Refusal nearest;
    const auto consider = [&](const StandIn& machine, std::int32_t head_start) {
        const auto& [conditions_met, frame] = machine.state.refusal;
        if (frame.function == nullptr) return;
        const SourceLocation where = place_of(frame);
        nearest = std::max(
            nearest, {conditions_met + head_start, machine.program.name_of(*frame.function), where.file, where.line});
    };
    // A server is asked only once its client has agreed.
    constexpr std::int32_t more_than_a_client_has = 100;
    consider(world, more_than_a_client_has);
    for (const auto& [player, connection] : connections_) consider(connection.client->world, 0);
    return nearest;
}

// Things stand in rows, near enough to be in one another's territory and too far apart to touch.
enforce::Vector Server::next_place() {
    constexpr std::size_t row_length = 4;
    constexpr float spacing = 6;
    constexpr float middle_of_the_map = 7000;
    const std::size_t number = places_taken_++;
    const auto along = [](std::size_t steps) { return middle_of_the_map + spacing * static_cast<float>(steps); };
    return {along(number % row_length), 0, along(number / row_length)};
}

void Server::give_label(Label label, Entity& entity) {
    const std::vector<StructureSpec>& types = setup_.content->spec().structures;
    const std::optional<TypeIndex> index = setup_.content->names().types.find(world.program.names[entity.type->name]);
    current_type_ = index ? &types.at(index_of(*index)) : nullptr;
    things_[label] = {&entity, current_type_};
    if (!index) return;
    types_of_objects_[entity.object.first] = current_type_;
    report_.placed = label;
}

}  // namespace stockade::dayz
