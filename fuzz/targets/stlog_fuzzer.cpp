// Any bytes are refused with a reason, or replay. They are tried as a log, and as the bare sections of one.
#include "core/archive.hpp"
#include "fuzz/targets/reader_target.hpp"
#include "replay/replay.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "replay/stlog/stlog_reader.hpp"
#include "testing/unpacked.hpp"

namespace stockade {
namespace {

constexpr std::uint64_t fuzzed_steps_max = 1000;

std::string as_log(std::string bytes) try {
    std::vector<stlog::Section> sections;
    from_bytes(bytes, sections);
    return stlog::pack(sections);
} catch (const Malformed&) {
    return bytes;
}

void replay_bytes(const std::string& bytes) {
    const std::string log = as_log(bytes);
    for (const bool may_skip : {false, true}) {
        Replay replay(open_binary_log(InputFile("fuzz.stlog", log), {}));
        ScenarioWriter writer(replay.header(), replay.labels());
        replay.stop_after(fuzzed_steps_max, may_skip);
        while (replay.has_next()) {
            replay.advance();
            writer.lines_for(replay.step());
        }
        replay.finish();
        replay.read_account(text_of);
    }
}

}  // namespace
}  // namespace stockade

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return stockade::feed_reader(data, size, stockade::replay_bytes);
}
