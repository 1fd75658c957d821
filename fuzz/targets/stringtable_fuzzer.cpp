// Any text is refused with a reason, or gives a stringtable.
#include "formats/mod/stringtable.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) { Stringtable().read(bytes, "stringtable.csv"); });
}
