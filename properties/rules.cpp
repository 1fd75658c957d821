#include "properties/rules.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <string>

#include "base/assert.hpp"

namespace stockade {
namespace rule_table {

using enum Rule::Kind;
using enum Severity;

constexpr auto rules = std::to_array<Rule>({
    {"sync-round-trip", invariant, error,
     "A restart, or the sync words, do not keep a structure's parts and saved values."},
    {"cascade-complete", invariant, error, "A part stands without a part that it requires."},
    {"gate-exception", invariant, error,
     "A cascade spares a gate wrongly, or a gate is open or locked while its part does not stand."},
    {"no-conflict", invariant, error, "Two parts that conflict stand together."},
    {"action-takes-effect", invariant, error, "An accepted action does not do what it names."},
    {"materials-conserved", invariant, error, "Play makes or loses materials or kits."},
    {"no-script-error", invariant, error,
     "A script uses a null or an index that is out of range, raises an error, or never ends."},
    {"own-rule", invariant, error, "A script's StockadeCheck() says that a rule of its mod is broken."},
    {"locks-hold", invariant, error, "Something opens while its own script calls it locked."},
    {"nothing-leaks", invariant, error,
     "Repeating a round of play leaves more timers, queued calls or entities each time."},
    {"clients-converge", invariant, error, "A client never comes to see what the server has."},
    {"no-overlap", invariant, error, "Two tiles stand in one place."},
    {"two-point-support", invariant, error, "A tile has no chain of connections to the ground."},
    {"collapse-minimal", invariant, error, "A tile fell that still had support."},
    {"refusal-changes-nothing", invariant, error, "A refused action changes the world."},
    {"replay-deterministic", invariant, error, "The same steps give different results."},
    {"matches-reference", invariant, error, "The core differs from the plain reference model."},
    {"no-engine-failure", invariant, error,
     "The engine exits, hangs, logs an error, or answers with an error or with nonsense."},
    {"nothing-floats", invariant, error, "Tiles stand that could not be placed on an empty world."},
    {"history-independent", invariant, error,
     "The engine accepts other placements than a fresh world with the same tiles."},
    {"order-independent", invariant, error, "Two pieces that each stand alone can be placed in one order only."},
    {"owner-only", invariant, error, "A player removes or changes a piece that another placed."},
    {"matches-core", invariant, error, "The engine differs from Stockade's core."},

    {"unreadable-file", lint, error, "A file could not be read, and was left out."},
    {"compile-error", lint, error, "The game would refuse a script, or would not load it."},
    {"diag-compile-error", lint, warning, "DayZDiag would refuse a script that the released game accepts."},
    {"id-out-of-range", lint, error, "A part's id is absent, or outside 1 to 93."},
    {"duplicate-id", lint, error, "Two parts share an id."},
    {"too-many-parts", lint, error, "A type has more than 93 parts."},
    {"unknown-part", lint, error, "A part requires a name that is no part."},
    {"unbuildable-part", lint, error, "No order of play builds a part."},
    {"occupancy-out-of-range", lint, error, "A tile's occupancy sets a bit that means nothing."},
    {"connectivity-out-of-range", lint, error, "A tile's connectivity sets a bit that means nothing."},
    {"too-few-points", lint, error, "A tile has fewer than two connection points."},
    {"asset-missing-child", lint, error, "An asset lacks its ObjectType or its StartingRotation."},
    {"asset-wrong-class", lint, error, "An asset, or one of its values, is of the wrong class."},
    {"asset-rotation", lint, error, "An asset's StartingRotation is no usable number."},
    {"unknown-object-type", lint, error, "The tile table lacks an asset's ObjectType."},
    {"no-asset", lint, error, "A tile type has no asset."},

    {"syntax-slip", lint, warning, "A file has a slip that can be read past."},
    {"one-sided-conflict", lint, warning, "One part lists another as conflicted, and not the other way round."},
    {"unknown-conflict", lint, warning, "A part conflicts with a name that is no part."},
    {"zone-mismatch", lint, warning, "Raids or repairs miss a part, because of the name of its damage zone."},
    {"no-foundation", lint, warning, "A part that is no base requires nothing."},
    {"no-tool", lint, warning, "No tool can build or dismantle a part."},
    {"shared-lock-slot", lint, warning, "A part uses a slot that another part locks."},
    {"no-base", lint, warning, "A type has no base, or a Fence has no gate."},
    {"odd-tool", lint, warning, "A part takes other tools than the parts that are made of the same items."},
    {"mods-disagree", lint, warning, "Two addons set one value differently, and neither requires the other."},
    {"not-in-types", lint, warning, "The server's types files do not list a structure."},
    {"script-part-name", lint, warning, "A script names a part that the type lacks."},
    {"no-such-class", lint, warning, "A script names a class that no config defines."},
    {"no-such-slot", lint, warning, "A script names a slot that no config defines."},
    {"no-such-sound-set", lint, warning, "A script names a sound set that no config defines."},
    {"no-such-animation", lint, warning, "A script names an animation source that its object lacks."},
    {"no-such-zone", lint, warning, "A script names a damage zone that its object lacks."},
    {"no-such-method", lint, warning, "A script asks for a call by a name that is no method of the object."},
    {"missing-ref", lint, warning, "A new object is kept only where there is no ref, so it is freed."},
    {"argument-dropped", lint, warning, "An override does not pass an argument on to super."},
    {"method-not-called", lint, warning, "A method is tested as a truth, and is not called."},
    {"action-keeps-state", lint, warning,
     "An action keeps what belongs to one use in the object that all players share."},
    {"sync-not-member", lint, warning, "A variable is registered for syncing, and is no member of the class."},
    {"save-load-mismatch", lint, warning, "OnStoreLoad does not read what OnStoreSave writes."},
    {"no-kit", lint, warning, "A type's scripts name no kit that exists."},
    {"no-facing-override", lint, warning, "A plain type's scripts never override IsFacingCamera."},
    {"missing-selection", lint, warning, "A part has no selection in the model."},
    {"missing-memory-point", lint, warning, "The model lacks a memory point that the game reads."},
    {"missing-animation", lint, warning, "A part has no animation that shows and hides it."},
    {"no-occupancy", lint, warning, "A tile fills no space."},
    {"points-on-nothing", lint, warning, "Some of a tile's connection points lie on nothing that it fills."},
    {"cannot-connect", lint, warning, "A tile can connect to no other."},
    {"terrain-size", lint, warning, "The heightmap's sides do not line up with the cells."},
    {"terrain-height", lint, warning, "The heightmap's heights leave floors off the ground."},
    {"duplicate-asset", lint, warning, "A tile type has two assets."},
    {"asset-size", lint, warning, "An asset is much larger or smaller than its tile."},

    {"no-zone", lint, note, "A part has no damage zone."},
    {"no-collision-data", lint, note, "A part has no collision box."},
    {"no-kit-base", lint, note, "A kit's script class has no way of placing it."},
    {"sync-not-sent", lint, note, "A method changes a synced variable, and does not call SetSynchDirty."},
    {"overrides-rules", lint, note, "A mod's scripts change the rules of a stock structure."},
    {"required-conflict", lint, note, "A part requires what it conflicts with."},

    {"saved-bases-change", outcome, error, "A base that was saved under the old version does not load as it was."},
    {"failed-expectation", outcome, error, "A scenario's expectation does not hold."},
    {"differs-from-recording", outcome, error, "A step does not do what it did when it was recorded."},
    {"unreadable-log", outcome, error, "A log could not be read."},
    {"never-reached", outcome, error, "A campaign never reached something that can happen."},

    {"scripts-not-compiled", gap, note, "Some scripts could not be read or compiled."},
    {"scripts-not-run", gap, note, "A type's scripts could not be run."},
    {"failure-not-judged", gap, note, "Something failed that may come from the stand-in for the game's engine."},
    {"override-not-run", gap, note, "An error may be mended by an override that was not run."},
    {"addon-not-given", gap, note, "An error may be mended by an addon that was not given."},
    {"type-not-checked", gap, note, "Too little is known of a type to check it."},
    {"nothing-built", gap, note, "Play built nothing, or removed nothing, so it tested next to nothing."},
    {"campaign-stopped", gap, note, "A campaign was stopped before its end."},
    {"coverage-too-low", gap, note, "Less of the scripts ran than was required."},
    {"open-proof", gap, note, "A proof that was required is left open."},
    {"invariant-not-checked", gap, note, "A host's invariant needs something that the target cannot tell."},
    {"step-not-played", gap, note, "The target lacks a verb that a log uses."},
    {"saved-parts-unknown", gap, note, "Too little is known of a type to tell how its saved bases load."},
    {"saved-parts-overridden", gap, note, "A script replaces the way in which a type's parts are saved."},
    {"saved-bases-undecided", gap, note, "The prover ran out of effort on a type's saved bases."},
    {"saving-scripts-unread", gap, note, "Scripts that may save something could not be read."},
    {"save-format-changed", gap, note, "An update changes what scripts save or load."},
    {"expectation-not-checked", gap, note, "The target cannot tell whether an expectation holds."},
});

}  // namespace rule_table

namespace {

const Rule* find_built_in(std::string_view id) {
    const auto* const found = std::ranges::find(rule_table::rules, id, &Rule::id);
    return found == rule_table::rules.end() ? nullptr : found;
}

}  // namespace

std::span<const Rule> built_in_rules() { return rule_table::rules; }

const Rule* rule(std::string_view id) {
    const Rule* const found = find_built_in(id);
    STOCKADE_ASSERT(found != nullptr);
    return found;
}

const Rule* intern_rule(std::string_view id) {
    if (const Rule* const found = find_built_in(id)) return found;
    static std::mutex mutex;
    static std::map<std::string, Rule> others;
    const std::scoped_lock lock(mutex);
    const auto [entry, is_new] = others.try_emplace(std::string(id));
    if (is_new)
        entry->second = {entry->first, Rule::Kind::own, Severity::error, "One of the host's own invariants is broken."};
    return &entry->second;
}

}  // namespace stockade
