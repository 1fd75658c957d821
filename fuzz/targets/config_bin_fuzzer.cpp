// Any bytes are refused with a reason, or give classes that can be merged and resolved.
#include "formats/config/binarised.hpp"
#include "formats/config/resolve.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        const config::ConfigFile file = config::read_binarised({"config.bin", bytes});
        config::ClassTree tree;
        std::vector<Diagnostic> warnings;
        tree.add(file, true, warnings);
        config::resolve(tree.link(), warnings);
    });
}
