// Any bytes are refused with a reason, or give entries whose paths stay inside the archive.
#include "base/assert.hpp"
#include "base/paths.hpp"
#include "formats/mod/pbo.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        const auto read = [&](std::uint64_t offset, std::size_t count) { return bytes.substr(offset, count); };
        const Pbo pbo = open_pbo({"fuzz.pbo", bytes.size(), read});
        for (const std::string& path : pbo.tree->list()) {
            STOCKADE_ASSERT(join_path("", path) == path && pbo.tree->find(path) == path);
            STOCKADE_ASSERT(pbo.tree->read(path, mebibyte).size() <= mebibyte);
        }
    });
}
