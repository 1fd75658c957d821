#include "engines/dayz/script_coverage.hpp"

#include <algorithm>
#include <set>

#include "engines/dayz/fault.hpp"

namespace stockade::dayz {
namespace {

using enforce::Code;
using enforce::Op;

/// The parser bounds the depth.
void add_lines(Coverage::File& file, const Code* code, bool only_those_run) {
    if (code == nullptr || (only_those_run && !code->has_run)) return;
    if (code->op != Op::block && code->op != Op::label && code->line > 0) file.lines[code->line] |= code->has_run;
    std::span<Code* const> statements;
    if (code->op == Op::block) statements = code->operands;
    if (code->op == Op::if_else || code->op == Op::switch_on || code->op == Op::loop)
        statements = code->operands.subspan(1);
    if (code->op == Op::for_each) statements = code->operands.subspan(1, 1);
    for (const Code* each : statements) add_lines(file, each, only_those_run);
}

void add_functions(Coverage::Files& files, const enforce::Program& program, bool only_those_run) {
    for (const Function& function : program.functions) {
        if (function.body == nullptr || function.role != Function::Role::ordinary || !function.origin.is_judged())
            continue;
        if (function.origin.node->children[0] == nullptr || (only_those_run && !function.body->has_run)) continue;
        // All the instances of a template are one method.
        std::string name = program.name_of(function);
        if (const std::size_t open = name.find('<'); open != std::string::npos)
            name.erase(open, name.rfind('>') + 1 - open);
        Coverage::File& file = files[function.origin.script->file];
        file.methods[{function.origin.node->line, name}] |= function.body->has_run;
        add_lines(file, function.body, only_those_run);
    }
}

/// A class that others of the mod's inherit from may be there only for them.
std::set<std::string> actions_in(enforce::Program& program) {
    const Type* const base = program.find_type("ActionBase");
    std::set<std::string> names;
    std::set<std::string> parents;
    for (const Type& type : program.types) {
        if (base == nullptr || !type.is_complete || type.layers.empty() || !type.layers.front().is_judged() ||
            !type.is_a(*base))
            continue;
        names.insert(type.name);
        parents.insert(type.parent->name);
    }
    std::erase_if(names, [&](const std::string& name) { return parents.contains(name); });
    return names;
}

void mark_as_run(Coverage::Files& files, const Coverage::Files& run) {
    for (auto& [name, file] : files) {
        const auto found = run.find(name);
        if (found == run.end()) continue;
        for (auto& [method, has_run] : file.methods) has_run = found->second.methods.contains(method);
        for (auto& [line, has_run] : file.lines) has_run = found->second.lines.contains(line);
    }
}

}  // namespace

void add_what_has_run(Coverage& coverage, const enforce::Program& program) {
    add_functions(coverage.files, program, true);
}

void add_signals(std::vector<Signal>& signals, StandIn& world, bool is_doubtful) {
    for (const auto& [probe, outcome, distance, left, right] : world.machine.probes.take()) {
        const auto [function, number] = world.program.probes.at(probe);
        const enforce::Origin& origin = function->origin;
        const Hash method = method_at(origin.script->file, origin.node->line, world.program.names[function->name]);
        const Signal::Worth worth = distance > 0 ? Signal::much : number == 0 ? Signal::some : Signal::little;
        signals.push_back(
            {number == 0 ? method : hash_of(method, number, outcome), distance, worth, is_doubtful, method});
        if (left.kind == Kind::integer && right.kind == Kind::integer)
            signals.back().compared = {left.integer(), right.integer()};
    }
}

Coverage code_of(const enforce::Game& game) {
    Coverage whole;
    for (const enforce::Build build : {enforce::Build::server, enforce::Build::client}) {
        enforce::Program program(game.syntax_of(build));
        program.compile_all(enforce::Author::judged);
        add_functions(build == enforce::Build::server ? whole.files : whole.client_files, program, false);
        for (const std::string& name : actions_in(program)) whole.actions.try_emplace(name);
    }
    for (const auto& [name, of_server] : whole.files) {
        Coverage::File& of_client = whole.client_files[name];
        std::erase_if(of_client.methods, [&](const auto& each) { return of_server.methods.contains(each.first); });
        std::erase_if(of_client.lines, [&](const auto& each) { return of_server.lines.contains(each.first); });
    }
    std::erase_if(whole.client_files,
                  [](const auto& each) { return each.second.methods.empty() && each.second.lines.empty(); });
    return whole;
}

Coverage marked_as_run(Coverage code, const Coverage& run) {
    mark_as_run(code.files, run.files);
    mark_as_run(code.client_files, run.files);
    code.add({.actions = run.actions, .kits = run.kits});
    return code;
}

}  // namespace stockade::dayz
