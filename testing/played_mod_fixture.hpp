// A fixture that plays scenarios on a mod over the miniature game, with no process of its own.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "engines/dayz/script_setup.hpp"
#include "engines/dayz/server_pool.hpp"
#include "properties/black_box/engine_setup.hpp"
#include "replay/log.hpp"
#include "replay/replay.hpp"
#include "testing/files.hpp"

namespace stockade::test {

/// The mod has a Coop, whose floor takes two nails, and its kit. It also has a Crate with room for two items and a
/// slot for nails, an Egg, an Omelette, and a BrassNail.
class PlayedMod : public testing::Test {
protected:
    PlayedMod() {
        copy(source_path("corpora/scripts/cascade-finished-in-script"), folder / "mod",
             std::filesystem::copy_options::recursive);
        folder.write("mod/items/config.cpp", R"(class CfgVehicles { class Inventory_Base; class Nail;
            class Crate: Inventory_Base { scope = 2; itemsCargoSize[] = {2, 1}; attachments[] = {"Material_Nails"}; };
            class Egg: Inventory_Base { scope = 2; stacks = 1; };
            class Omelette: Inventory_Base { scope = 2; };
            class BrassNail: Nail {}; };)");
        script("");
    }

    /// The Coop's members start on line 2 of coop.c. Its kit makes one Coop.
    void script(const std::string& members, const std::string& more = "") {
        folder.write(
            "mod/scripts/4_World/coop.c",
            "class Coop: BaseBuildingBase { override string GetConstructionKitType() { return \"CoopKit\"; }\n" +
                members + " }\n" + more + R"(
            class CoopKit: KitBase { override void OnPlacementComplete(Man player, vector position) {
                g_Game.CreateObjectEx("Coop", position, 0); } })");
    }

    /// All that is amiss, so that an empty list means that each step was accepted and each expectation held. A finding
    /// is given by its id, with a ? after it if it fails no run. The steps follow the placing of a Coop called `c`.
    std::vector<std::string> play(const std::string& steps) {
        auto reader = open_log(folder.write("a.scenario", "needs game\ncontent mod\nplace c Coop\n" + steps));
        const auto servers = std::make_shared<dayz::ServerPool>(enforce::GamePaths{
            .game = source_path("corpora/miniature-game"), .judged = {folder / "mod"}, .profile = profile});
        target = black_box_target(dayz::script_setup(servers, reader->header().setup, {}));
        Replay replay(std::move(reader), target);
        std::vector<std::string> amiss;
        findings.clear();
        reasons.clear();
        while (replay.has_next()) {
            const StepResult& result = replay.advance();
            if (result.is_accepted()) continue;
            amiss.emplace_back(result.outcome == Outcome::refused ? "refused" : "not played");
            reasons.emplace_back(result.reason());
        }
        replay.finish();
        for (const Violation& each : replay.violations()) findings.push_back(each.finding);
        for (const Finding& each : findings) amiss.push_back(std::string(each.id()) + (each.is_excused() ? "?" : ""));
        for (const FailedExpectation& each : replay.failed_expectations()) amiss.push_back(each.message);
        for (const Finding& each : replay.gaps()) amiss.push_back(each.message);
        return amiss;
    }

    std::string error_in(const std::string& steps) {
        return error_of([&] { play(steps); });
    }

    /// Matches a refusal by that method, at that line of the mod's script.
    static auto says_no(const std::string& method, int line) {
        return testing::AllOf(testing::StartsWith(method + " says no"),
                              testing::EndsWith("coop.c:" + std::to_string(line)));
    }

    TemporaryFolder folder;
    std::filesystem::path profile;

    // Of the last game.
    Target target;
    std::vector<Finding> findings;
    std::vector<std::string> reasons;  ///< of each refusal
};

}  // namespace stockade::test
