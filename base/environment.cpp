#include <cstdlib>

#include "base/platform.hpp"

namespace stockade {

const char* environment_variable(const char* name) {
    return std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets a variable
}

bool wants_colour() {
    const char* refusal = environment_variable("NO_COLOR");
    return is_terminal(stdout) && (refusal == nullptr || *refusal == '\0');
}

}  // namespace stockade
