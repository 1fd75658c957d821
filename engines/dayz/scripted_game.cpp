#include "engines/dayz/scripted_game.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "engines/dayz/actor.hpp"
#include "engines/dayz/failures.hpp"
#include "engines/dayz/script_engine.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

/// Why the game's compiler might take what ours refuses; empty if we know of no reason.
std::string excuse_for(const enforce::Problem& problem, const enforce::Game& game) {
    if (problem.script->author != enforce::Author::judged) return "it is not in the mod that is judged";
    if (problem.is_past_our_limit) return "that is our limit: split it into smaller statements or functions";
    if (!problem.is_missing_name) return "";
    if (!game.missing_addons.empty()) {
        return fmt::format("it needs {}: give that with --with", listed(game.missing_addons));
    }
    if (!game.unread.empty()) return "a file that could not be read may declare what it lacks";
    if (std::ranges::any_of(game.syntax.problems, &enforce::Problem::is_past_our_limit))
        return "text that is past our limit may declare what it lacks";
    return problem.script->asks_for_version ? "it asks for the game's version, which the game's files do not tell" : "";
}

void add_compile_problems(const enforce::Game& game, Survey& survey) {
    enforce::Program program(game.syntax);
    program.compile_all(enforce::Author::judged);
    std::map<std::string, std::vector<const enforce::Problem*>> excused;
    std::map<std::string, std::size_t> repeats;
    for (const enforce::Problem& problem : program.problems()) {
        if (!problem.script->is_in_a_mod()) continue;
        if (const std::string excuse = excuse_for(problem, game); !excuse.empty()) {
            excused[excuse].push_back(&problem);
            continue;
        }
        if (repeats[problem.cause]++ > 0) continue;
        // The cause tells one from another in a baseline, and outlasts edits that move the line.
        survey.findings.push_back({.id = "compile-error",
                                   .part = problem.cause,
                                   .where = problem.where(),
                                   .message = problem.cause + ", so the server would not start",
                                   .fix = problem.fix});
    }
    for (Finding& finding : survey.findings) {
        if (const std::size_t more = repeats[finding.part] - 1; more > 0)
            finding.message += fmt::format(" (also at {})", counted(more, "other place"));
    }
    for (const auto& [excuse, problems] : excused) {
        survey.unchecked.push_back(fmt::format("{} that did not compile, first {}: {} ({})",
                                               counted(problems.size(), "place"), to_string(problems.front()->where()),
                                               problems.front()->cause, excuse));
    }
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
    Survey survey{.unchecked = game_->unread};
    add_compile_problems(*game_, survey);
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
