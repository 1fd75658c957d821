#include "engines/dayz/scripted_game.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "engines/dayz/actor.hpp"
#include "engines/dayz/compile_report.hpp"
#include "engines/dayz/failures.hpp"
#include "engines/dayz/script_engine.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

std::vector<Finding> findings_of(const CompileReport& report) {
    std::vector<Finding> findings;
    for (const auto& [cause, where, fix, other_places, effect] : report.errors) {
        findings.push_back(
            {rule("compile-error"), Subject::symptom(cause), where, fmt::format("{}, so {}", cause, effect), fix});
        if (other_places > 0)
            findings.back().qualifiers.push_back(
                {Qualifier::Kind::aside, "also at " + counted(other_places, "other place")});
    }
    for (const auto& [subject, where, what, remedy] : report.unchecked)
        findings.push_back(gap("scripts-not-compiled", Subject::symptom(subject), what, remedy, where));
    return findings;
}

std::set<std::string_view> classes_modded_by_the_judged(const enforce::Syntax& syntax) {
    std::set<std::string_view> names;
    for (const enforce::Script& script : syntax.scripts) {
        if (script.author != enforce::Author::judged) continue;
        for (const enforce::Node* node : script.declarations) {
            if (node->kind == enforce::Node::Kind::class_type && node->has(enforce::modifier::is_modded))
                names.insert(syntax.names[node->name]);
        }
    }
    return names;
}

std::vector<std::string> measuring_methods_in(const enforce::Syntax& syntax) {
    std::set<std::string> names;
    for (const enforce::Script& script : syntax.scripts) {
        if (script.author != enforce::Author::judged) continue;
        for (const enforce::Node* owner : script.declarations) {
            if (owner->kind != enforce::Node::Kind::class_type) continue;
            for (const enforce::Node* member : owner->children) {
                const std::string_view name = syntax.names[member->name];
                if (member->kind == enforce::Node::Kind::function && std::ranges::count(measuring_methods, name) > 0)
                    names.emplace(name);
            }
        }
    }
    return {names.begin(), names.end()};
}

}  // namespace

ScriptedGame::ScriptedGame(enforce::GamePaths paths)
    : paths_(std::move(paths)),
      game_(enforce::load_game(paths_)),
      modded_classes_(classes_modded_by_the_judged(game_->syntax)) {}

ScriptedGame::~ScriptedGame() = default;

EngineSetup ScriptedGame::engine_setup(const WorldSetup& world, std::span<const std::string> judged_types) {
    if (!compile_findings_) compile_findings_ = findings_of(compile_report_of(*game_));
    EngineSetup setup{
        [game = shared_from_this()](const WorldSetup& each) { return make_script_engine(game, each); },
        {.name = "the game's scripts",
         .traits = {.needs = Needs::game, .is_slow = true, .lists_in_full = true, .has_own_actions = true},
         .facts = {{"engine", "the game's scripts"}, {"scripts", fmt::format("{:016x}", game_->fingerprint)}},
         .findings = *compile_findings_,
         .omissions = [game = shared_from_this()] { return game->omissions(); }}};
    Target& target = setup.target;
    target.types.emplace();
    const std::shared_ptr<Server> server = borrow_server(world);
    const std::vector<Failure>& failures = server->start_up_failures();
    if (const auto first = std::ranges::find_if(failures, is_in_a_mod); first != failures.end()) {
        const Finding failure = finding_of(*first, server->world.program);
        target.findings.push_back(
            gap("failure-not-judged", failure.subject,
                fmt::format("the mods' start-up, which the stand-in runs only in part: {}", failure.message),
                "try it on a real server", failure.where));
    }
    for (const StructureSpec& type : world.content->spec().structures) {
        const bool is_judged = std::ranges::count(judged_types, type.name) > 0;
        // It has a gate, a lock and wire, and so meets most of the game's classes for building.
        const bool is_reached = changes_class(type.name) || (type.name == "Fence" && !modded_classes_.empty());
        if ((is_judged || is_reached) && server->can_place(type.name)) {
            target.types->push_back(type.name);
        } else if (is_judged && has_mods()) {
            target.findings.push_back(
                gap("scripts-not-run", {type.name},
                    fmt::format("the scripts of {}, since a class that they need is missing", type.name),
                    "give the mod that has it with --with", type.where));
        }
    }
    // The first could only fault our interpreter, and the rest are about tiles.
    for (const EngineInvariant invariant :
         {EngineInvariant::replay_deterministic, EngineInvariant::no_overlap, EngineInvariant::nothing_floats,
          EngineInvariant::collapse_minimal, EngineInvariant::history_independent}) {
        setup.invariants.reset(index_of(invariant));
    }
    return setup;
}

std::vector<std::string> ScriptedGame::omissions() {
    std::vector<std::string> phrases;
    if (const std::vector<std::string> methods = measuring_methods_in(game_->syntax); !methods.empty())
        phrases.push_back(fmt::format("the mod's {}, since there is no model to measure", listed(methods)));
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> names;
    for (const auto& [name, was_played] : was_played_) {
        if (!was_played) names.push_back(name);
    }
    if (!names.empty()) phrases.push_back(fmt::format("{} (never allowed to the stand-in's player)", listed(names)));
    return phrases;
}

ScriptedGame& ScriptedGame::stock() {
    if (!has_mods()) return *this;
    const std::scoped_lock lock(mutex_);
    if (stock_ == nullptr) stock_ = std::make_shared<ScriptedGame>(enforce::GamePaths{.game = paths_.game});
    return *stock_;
}

std::shared_ptr<Server> ScriptedGame::borrow_server(const WorldSetup& world) {
    std::unique_ptr<Server> server;
    {
        const std::scoped_lock lock(mutex_);
        std::erase_if(idle_, [&](const auto& each) { return !each->can_serve(world); });
        if (!idle_.empty()) {
            server = std::move(idle_.back());
            idle_.pop_back();
        }
    }
    if (server == nullptr) server = std::make_unique<Server>(game_, world);
    server->reset();
    return {server.release(), [game = shared_from_this()](Server* returned) {
                const std::scoped_lock lock(game->mutex_);
                for (const auto& [action, was_played] : returned->own_actions())
                    game->was_played_[action->name] |= was_played;
                game->idle_.emplace_back(returned);
            }};
}

}  // namespace stockade::dayz
