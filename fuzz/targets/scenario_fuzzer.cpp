// Any text is refused with a reason, or is a scenario that replays, and that is read the same once written out.
#include <algorithm>
#include <stdexcept>

#include "base/assert.hpp"
#include "base/temporary_folder.hpp"
#include "core/grid/builtin_tiles.hpp"
#include "formats/lua/tile_table.hpp"
#include "fuzz/targets/reader_target.hpp"
#include "properties/target.hpp"
#include "replay/replay.hpp"
#include "replay/scenario/scenario_reader.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "replay/story.hpp"

namespace {

// Loading the stock content for each input would take nearly all of the time.
constexpr std::string_view shed_config = R"(class CfgVehicles {
    class Saw { build_action_type = 1; dismantle_action_type = 1; };
    class Shed {
        attachments[] = {Nails, Att_CombinationLock};
        class Construction { class main {
            class base { id = 1; is_base = 1; build_action_type = 1; dismantle_action_type = 1; };
            class door {
                id = 32; is_gate = 1; required_parts[] = {base}; build_action_type = 1; collision_data[] = {a, b};
                class Materials { class Material1 { type = Nail; slot_name = Nails; quantity = 2; }; };
            };
        }; };
        class DamageSystem { class DamageZones { class Door { class Health { hitpoints = 10; }; }; }; };
    };
};)";

void play_scenario(const std::string& text) {
    using namespace stockade;
    static TemporaryFolder folder;
    static const LogOverrides shed{{.judged = {folder.write("config.cpp", shed_config),
                                               folder.write("tiles.lua", write_tile_table(builtin_tiles()))},
                                    .stock = false}};
    const auto open = [&](const std::string& bytes) {
        return open_scenario({(folder.path() / "absent" / "fuzz.scenario").string(), bytes}, shed);
    };

    // An input must not make us read this machine's files. A relative path leads nowhere from that folder, and after
    // an action no directive is read.
    const std::string confined = (text.find_first_of("/\\") == std::string::npos ? "" : "save\n") + text;
    const Log log = read_all(*open(confined));
    if (std::ranges::any_of(log.steps, [](const Step& step) { return index_of(step.action.label) > 4096; })) return;

    // The core stands in for whatever target it needs.
    Target core = core_target();
    core.traits.needs = log.header.needs;
    Replay replay(open(confined), core);
    Storyteller storyteller(replay);
    while (replay.has_next()) {
        validate(replay.step().action, *log.header.setup.content);
        const std::string story = storyteller.tell_step(replay.advance());
        STOCKADE_ASSERT(story.find('\x1B') == std::string::npos);
    }
    replay.finish();

    Log bare = log;
    bare.header.content_paths = ContentPaths{};
    try {
        STOCKADE_ASSERT(read_all(*open(scenario_text(bare))).actions() == log.actions());
    } catch (const InputError& error) {
        throw std::logic_error(std::string("what was written is refused: ") + error.what());
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return stockade::feed_reader(data, size, play_scenario);
}
