// Any bytes are refused with a reason, or give terrain that survives being written and read again.
#include <cstddef>
#include <cstdint>

#include "base/assert.hpp"
#include "base/input_error.hpp"
#include "core/grid/terrain.hpp"
#include "formats/heightmap_image.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    Heightmap terrain;
    try {
        terrain = read_heightmap({reinterpret_cast<const char*>(data), size}, "fuzz.png");
    } catch (const InputError&) {
        return 0;
    }
    ++accepted_inputs;
    require_well_formed(terrain);
    STOCKADE_ASSERT(read_heightmap(write_heightmap_png(terrain), "written.png") == terrain);
    return 0;
}
