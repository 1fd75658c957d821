#include "core/hash.hpp"

#include <xxhash.h>

namespace stockade {

Hash hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace stockade
