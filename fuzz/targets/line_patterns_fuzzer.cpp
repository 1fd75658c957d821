// A file of patterns is refused with a reason, or can be tried on any line. The input's last line is that line.
#include "base/assert.hpp"
#include "fuzz/targets/reader_target.hpp"
#include "replay/admin_log/line_formats.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        const std::size_t last_line = bytes.rfind('\n') + 1;
        admin_log::LineFormats formats;
        formats.read({"fuzz.patterns", bytes.substr(0, last_line)});
        const std::string_view text = std::string_view(bytes).substr(last_line);
        if (const auto line = formats.match_given(text)) {
            STOCKADE_ASSERT(admin_log::LineFormats::is_given(line->format));
            STOCKADE_ASSERT(line->player_name.size() + line->player_id.size() + line->statement.target.size() <=
                            text.size());
        }
    });
}
