#include "base/assert.hpp"

#include <stdexcept>
#include <string>

namespace stockade {

void assertion_failed(const char* condition, const char* file, int line) {
    throw std::logic_error(std::string(file) + ":" + std::to_string(line) + ": expected " + condition);
}

}  // namespace stockade
