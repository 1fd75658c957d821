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

void add_compile_report(const CompileReport& report, Survey& survey) {
    for (const CompileReport::Error& error : report.errors) {
        std::string message = fmt::format("{}, so {}", error.cause, error.effect);
        if (error.other_places > 0) message += fmt::format(" (also at {})", counted(error.other_places, "other place"));
        survey.findings.push_back(
            {.id = "compile-error", .part = error.cause, .where = error.where, .message = message, .fix = error.fix});
    }
    for (const CompileReport::Unchecked& each : report.unchecked)
        survey.unchecked.push_back(fmt::format("{} (at {}: {})", each.what, to_string(each.where), each.remedy));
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

void add_measuring_methods(const enforce::Syntax& syntax, Survey& survey) {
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
    if (names.empty()) return;
    survey.unchecked.push_back(fmt::format("the mod's {}, since there is no model to measure",
                                           listed(std::vector(names.begin(), names.end()))));
}

}  // namespace

ScriptedGame::ScriptedGame(enforce::GamePaths paths) : paths_(std::move(paths)), game_(enforce::load_game(paths_)) {}

ScriptedGame::~ScriptedGame() = default;

EngineSetup ScriptedGame::engine_setup() {
    EngineSetup setup{
        .name = "the game's scripts",
        .make = [game = shared_from_this()](const WorldSetup& world) { return make_script_engine(game, world); },
        .lists_in_full = true,
        .plays_own_actions = true};
    // The first could only fault our interpreter, and the rest are about tiles.
    for (const EngineInvariant invariant :
         {EngineInvariant::replay_deterministic, EngineInvariant::no_overlap, EngineInvariant::nothing_floats,
          EngineInvariant::collapse_minimal, EngineInvariant::history_independent}) {
        setup.invariants.reset(index_of(invariant));
    }
    return setup;
}

Survey ScriptedGame::survey(const WorldSetup& world) {
    Survey survey;
    add_compile_report(compile_report_of(*game_), survey);
    add_measuring_methods(game_->syntax, survey);
    const std::shared_ptr<Server> server = borrow_server(world);
    const std::vector<Failure>& failures = server->start_up_failures();
    if (const auto first = std::ranges::find_if(failures, is_in_a_mod); first != failures.end()) {
        const Finding finding = finding_of(*first, server->world.program);
        survey.unchecked.push_back(fmt::format("the mods' start-up, which the stand-in runs only in part (at {}, {})",
                                               to_string(finding.where), first->message));
    }
    return survey;
}

std::vector<std::string> ScriptedGame::types_to_play(const LoadedContent& content, const WorldSetup& world) {
    std::set<std::string_view> modded = classes_modded_by_the_judged(game_->syntax);
    // It has a gate, a lock and wire, and so meets most of the game's classes for building.
    if (!modded.empty()) modded.insert("Fence");
    const std::shared_ptr<Server> server = borrow_server(world);
    std::vector<std::string> types;
    for (const StructureSpec& type : world.content->spec().structures) {
        const bool is_wanted =
            std::ranges::count(content.judged_structures, type.name) > 0 || modded.contains(type.name);
        if (is_wanted && server->can_place(type.name)) types.push_back(type.name);
    }
    return types;
}

std::vector<std::string> ScriptedGame::actions_never_played() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> names;
    for (const auto& [name, was_played] : was_played_) {
        if (!was_played) names.push_back(name);
    }
    return names;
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
