// Any bytes are refused as no admin log, or import to a log that stock content replays with no refusal and no
// violation.
#include <cstddef>
#include <cstdint>

#include "base/assert.hpp"
#include "fuzz/targets/reader_target.hpp"
#include "replay/admin_log/imported_log.hpp"
#include "replay/admin_log/report.hpp"
#include "replay/replay.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    static const LoadedContent stock = load_content({});
    static const LogHeader header = header_for(stock, {}, RuleSet::dayz_1_29);
    const Content& content = *header.setup.content;

    admin_log::Import import(content, stock.strings, {});
    try {
        import.read({"fuzz.ADM", std::string(data, data + size)});
        import.finish_reading();
    } catch (const InputError&) {
        return 0;
    }
    ++accepted_inputs;
    admin_log::Chronicle chronicle;
    Replay replay(std::make_unique<admin_log::ImportedLog>(import, header, chronicle));
    while (replay.has_next()) {
        validate(replay.step().action, content);
        const Verdict verdict = *replay.advance().verdict;
        STOCKADE_ASSERT(verdict == Verdict::accepted);
    }
    replay.finish();
    STOCKADE_ASSERT(replay.passed());
    admin_log::Report(chronicle, import.sources(), content).tell([](const AccountSection& section) {
        STOCKADE_ASSERT(text_of(section).find('\x1B') == std::string_view::npos);
    });
    return 0;
}
