#include "engines/dayz/script_setup.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "engines/dayz/lints/lints.hpp"
#include "engines/dayz/repertoire.hpp"
#include "engines/dayz/script_engine.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

Finding finding_of_compile_error(const Rule* broken, const CompileReport::Error& error) {
    Finding finding{broken, Subject::symptom(error.subject), error.where, error.message, error.fix};
    if (error.may_be_for_servers)
        finding.qualifiers.push_back(
            {Qualifier::Kind::remark, "that does no harm if only servers load this mod", Severity::warning});
    if (error.other_places > 0)
        finding.qualifiers.push_back({Qualifier::Kind::aside, "also at " + counted(error.other_places, "other place")});
    return finding;
}

/// What only `check` reports, since it stops no play.
std::vector<Finding> warnings_of(ServerPool& servers) {
    std::vector<Finding> findings = lint_scripts(servers.game());
    for (const CompileReport::Error& error : servers.compile_report().diag_errors)
        findings.push_back(finding_of_compile_error(rule("diag-compile-error"), error));
    return findings;
}

std::vector<const enforce::Node*> judged_classes(const enforce::Syntax& syntax) {
    std::vector<const enforce::Node*> classes;
    for (const enforce::Script& script : syntax.scripts) {
        if (script.author != enforce::Author::judged) continue;
        for (const enforce::Node* node : script.declarations) {
            if (node->kind == enforce::Node::Kind::class_type) classes.push_back(node);
        }
    }
    return classes;
}

std::optional<std::string_view> judged_source(const enforce::Syntax& syntax, const std::string& file) {
    for (const enforce::Script& script : syntax.scripts) {
        if (script.author == enforce::Author::judged && script.file == file) return script.text;
    }
    return std::nullopt;
}

std::vector<std::string> omissions_of(ServerPool& servers) {
    const enforce::Syntax& syntax = servers.game().syntax;
    std::set<std::string> measures;
    for (const enforce::Node* owner : judged_classes(syntax)) {
        for (const enforce::Node* member : owner->children) {
            const std::string_view name = syntax.names[member->name];
            if (member->kind == enforce::Node::Kind::function && measures_a_model(name)) measures.emplace(name);
        }
    }
    if (measures.empty()) return {};
    return {fmt::format("what the mod's {} would answer, since there is no model to measure",
                        listed(std::vector(measures.begin(), measures.end())))};
}

/// Whether a class of the judged scripts may run while `type` is played. A wrong no would be a false pass, so a
/// `modded` class counts unless it is another kind of structure: any helper, action, item or player may be called.
bool is_reached(StandIn& world, const ContentSpec& content, const StructureSpec& type) {
    std::vector<const Type*> in_play;
    const auto add = [&](const std::string& name) {
        if (const Type* const script = world.config.entity_class(world.name(name)).script) in_play.push_back(script);
    };
    for (const std::string& name : {type.name, type.kit}) add(name);
    for (const SlotSpec& slot : type.slots) add(slot.item);
    for (const ToolSpec& tool : content.tools) add(tool.name);

    const Type& structure = *world.game_names["BaseBuildingBase"];
    return std::ranges::any_of(judged_classes(world.game->syntax), [&](const enforce::Node* node) {
        Type* const changed = world.program.find_type(node->name);
        if (changed == nullptr) return false;
        if (std::ranges::any_of(in_play, [&](const Type* each) { return each->is_a(*changed); })) return true;
        return node->has(enforce::modifier::is_modded) && !world.program.complete(*changed).is_a(structure);
    });
}

/// One for each function of a mod that failed before play began. The stock game's own failures there are left out.
void add_start_up_findings(ServerPool& servers, const Server& server, const WorldSetup& world,
                           std::vector<Finding>& findings) {
    for (const Fault& fault : server.start_up_faults()) {
        if (!fault.involves_a_mod ||
            (fault.may_be_the_games && has_alike(servers.stock().borrow(world)->start_up_faults(), fault)))
            continue;
        // A second player's constructor repeats the failure of the first's, in its aftermath.
        const auto is_the_certain_one = [&](const Fault& other) { return other.guess.empty() && other.is_like(fault); };
        if (!fault.guess.empty() && std::ranges::any_of(server.start_up_faults(), is_the_certain_one)) continue;
        Finding made = fault.finding;
        made.qualifiers.push_back({Qualifier::Kind::aside, "as the server starts"});
        if (!fault.guess.empty()) {
            made = gap("failure-not-judged", made.subject,
                       fmt::format("a failure before play, which may come from {}: {}", fault.guess, made.message),
                       "try it on a real server", made.where);
        }
        if (std::ranges::none_of(findings, [&](const Finding& known) { return known.has_identity_of(made); }))
            findings.push_back(std::move(made));
    }
}

}  // namespace

std::vector<Finding> findings_of(const CompileReport& report) {
    std::vector<Finding> findings;
    findings.reserve(report.errors.size() + report.unchecked.size());
    for (const CompileReport::Error& error : report.errors)
        findings.push_back(finding_of_compile_error(rule("compile-error"), error));
    for (const auto& [subject, where, what, remedy] : report.unchecked)
        findings.push_back(gap("scripts-not-compiled", Subject::symptom(subject), what, remedy, where));
    return findings;
}

EngineSetup script_setup(const std::shared_ptr<ServerPool>& servers, const WorldSetup& world,
                         std::span<const std::string> judged_types) {
    servers->require_whole_game(world.content->spec());
    const std::shared_ptr<Server> server = servers->borrow(world);
    EngineSetup setup{
        [servers](const WorldSetup& each) { return make_script_engine(servers, each); },
        {.name = "the game's scripts",
         .traits = {.needs = Needs::game,
                    .is_slow = true,
                    .lists_in_full = true,
                    .has_own_actions = true,
                    .is_guided = true,
                    .keeps_own_books = true},
         .facts = {{"engine", "the game's scripts"}, {"scripts", fmt::format("{:016x}", servers->game().fingerprint)}},
         .findings = findings_of(servers->compile_report()),
         .lint = [servers] { return warnings_of(*servers); },
         .omissions = [servers] { return omissions_of(*servers); }}};
    Target& target = setup.target;
    add_start_up_findings(*servers, *server, world, target.findings);
    if (!servers->paths().judged.empty()) target.coverage = [servers] { return servers->coverage(); };
    target.own_source = [servers](const std::string& file) { return judged_source(servers->game().syntax, file); };
    target.own_games = [servers, world] { return servers->repertoire(world).games(); };
    target.types.emplace();
    const ContentSpec& content = world.content->spec();
    for (const StructureSpec& type : content.structures) {
        const bool is_judged = std::ranges::count(judged_types, type.name) > 0;
        if (server->can_place(type.name)) {
            if (is_judged || is_reached(server->world, content, type)) target.types->push_back(type.name);
        } else if (is_judged && servers->has_mods()) {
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

}  // namespace stockade::dayz
