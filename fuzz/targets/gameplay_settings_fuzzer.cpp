// Any text is refused with a reason, or gives settings.
#include "formats/gameplay_settings.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        Settings settings;
        read_gameplay_settings(bytes, "cfgGameplay.json", settings);
    });
}
