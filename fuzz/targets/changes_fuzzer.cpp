// Any text is refused with a reason, or reads as changes that are safe to print.
#include "base/assert.hpp"
#include "base/text.hpp"
#include "fuzz/targets/reader_target.hpp"
#include "replay/diff/changes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        for (const auto source = read_changes(InputFile("fuzz.changes", bytes)); source->advance();) {
            for (const auto& [topic, state] : source->changes().facts) STOCKADE_ASSERT(printable(state) == state);
        }
    });
}
