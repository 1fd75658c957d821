// Any bytes are refused, or load as structures, ground and tiles whose hashes add up.
#include <cstddef>
#include <cstdint>

#include "base/assert.hpp"
#include "core/archive.hpp"
#include "core/save.hpp"
#include "formats/load_content.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    static const Content content(load_content({}).spec);
    Structures structures;
    Ground ground(content.names().items);
    Grid grid(content.spec().tiles, nullptr);
    Save save;
    try {
        from_bytes(std::string(data, data + size), save);
        load_into(save, content, structures, ground, grid);
    } catch (const Malformed&) {
        return 0;
    }
    ++accepted_inputs;
    STOCKADE_ASSERT(structures.all().size() == save.structures.size() && grid.size() == save.tiles.size());
    STOCKADE_ASSERT(structures.hash() == structures.hash_from_scratch() && grid.hash() == grid.hash_from_scratch() &&
                    ground.hash() == ground.hash_from_scratch());
    return 0;
}
