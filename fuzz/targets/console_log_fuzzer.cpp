// Any text is refused with a reason, or is read as a game's console output and gives a line for each step.
#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "engines/process/console_log.hpp"
#include "formats/load_content.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](std::string bytes) {
        ConsoleLog log;
        log.read({"console.txt", std::move(bytes)});
        const ContentPaths paths{.engine_types = log.types()};
        const ConsoleScenario scenario =
            log.scenario(header_for(load_content(paths), paths, RuleSet::standard), Disclosure::aliases);
        STOCKADE_ASSERT(std::cmp_less_equal(scenario.steps, std::ranges::count(scenario.text, '\n')));
    });
}
