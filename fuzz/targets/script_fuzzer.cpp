// Any text gives classes, and their ancestry ends even where it runs in a cycle.
#include <array>

#include "formats/mod/scripts.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        const std::vector<ScriptClass> classes = outline_script(bytes, "fuzz.c");
        Scripts scripts;
        scripts.add(classes);
        for (const ScriptClass& each : classes) scripts.lineage_of(std::array{std::string_view(each.name)});
    });
}
